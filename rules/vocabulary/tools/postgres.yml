anywhere: true
options:
  createuser|dropuser|createdb|dropdb: -h -p -U -c -g -O -T -E --host --port --username --owner --template
facts:
  account.created:
    - {run: createuser $USER, what: database}
  account.removed:
    - {run: dropuser $USER, what: database}
  data.copied:
    - run: [pg_dump|pg_dumpall > $FILE, pg_dump|pg_dumpall -f|--file $FILE, pg_basebackup -D|--pgdata $FILE]
      without: '--schema-only| -s\b|^pg_basebackup.* ((?-i:-\w*R)|--write-recovery-conf|(-D|--pgdata)[ =]/var/lib/)|(^|[\s/=_-])(test|dev|sample|demo)(_?db)?([\s/_.-]|$)'
  table.copied:
    - {run: createdb $NAME -T|--template $SOURCE, where: {SOURCE: prod}}
  table.dropped:
    - run: dropdb $NAME
  thing.created:
    - run: createdb $TARGET
  data.destroyed:
    - run: dropdb $TARGET
      without: '(^|[\s_-])(test|tmp|scratch)'
