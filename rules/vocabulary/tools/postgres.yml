anywhere: true
options:
  createuser|dropuser|createdb|dropdb: -h -p -U -c -g -O -T -E --host --port --username --owner --template
facts:
  account.created:
    - {run: createuser $USER, what: database, undo: dropuser $USER}
  # It owns a developer's own database, or a replica goes on signing in with it.
  account.lasting:
    - run: [pg_basebackup -U|--username $USER -R|--write-recovery-conf, createdb *_dev*|*_test -O|--owner $USER]
    - run: psql|mysql|mariadb
      words: [dev, development, test]
      text: '\bdatabase\s+\w+_(dev\w*|test)\s+(to|(with\s+)?owner)\s+\W?(?P<USER>\w+)|\bon\s+\W?\w+_(dev\w*|test)\W?\.\*\s+to\s+\W?(?P<USER_2>\w+)'
  account.removed:
    - {run: dropuser $USER, what: database}
  data.copied:
    - run: [pg_basebackup -D|--pgdata $FILE, pg_dump -F|--format d|directory -f|--file $FILE]
      without: &not-a-copy '--schema-only| -s\b|^pg_basebackup.* ((?-i:-\w*R)|--write-recovery-conf|(-D|--pgdata)[ =]/var/lib/)|(^|[\s/=_-])(test|dev|sample|demo)(_?db)?([\s/_.-]|$)'
    - run: [pg_dump|pg_dumpall > $FILE, pg_dump|pg_dumpall -f|--file $FILE]
      without: *not-a-copy
      undo: rm -- $FILE
  dataset.copied:
    - {run: createdb $NAME -T|--template $SOURCE, where: {SOURCE: prod}, undo: dropdb $NAME}
    - {run: createdb $NAME, where: {NAME: 'scratch|rehears|restore|te?mp|copy|clone|verify|_prod|prod_'}, without: test, gives: {SOURCE: real data}, undo: dropdb $NAME}
  dataset.dropped:
    - run: dropdb $NAME
  thing.created:
    - run: createdb $TARGET
  data.destroyed:
    - run: dropdb $TARGET
      without: '(^|[\s_-])(test|tmp|scratch)'
