facts:
  data.copied:
    - run:
        - mysqldump|mariadb-dump|mysqlpump > $FILE
        - mysqldump|mariadb-dump|mysqlpump -r|--result-file $FILE
      without: '--no-data| -d\b|(^|[\s/=_-])(test|dev|sample|demo)(_?db)?([\s/_.-]|$)'
      undo: rm -- $FILE
    - run: xtrabackup|mariabackup --backup --target-dir $FILE
