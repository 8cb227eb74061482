facts:
  data.copied:
    - run:
        - mysqldump|mariadb-dump|mysqlpump > $FILE
        - mysqldump|mariadb-dump|mysqlpump -r|--result-file $FILE
        - xtrabackup|mariabackup --backup --target-dir $FILE
      without: '--no-data| -d\b|(^|[\s/=_-])(test|dev|sample|demo)(_?db)?([\s/_.-]|$)'
