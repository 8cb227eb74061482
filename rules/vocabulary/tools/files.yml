options:
  rm|rmdir|unlink|gzip|gunzip|xz|bzip2|zstd|chattr: ''
  shred: -n -s --iterations --size
  truncate: -s --size
  cp|mv: -t -S
  install: -m -o -g -t --mode --owner --group
  scp: -i -P -o -F -J -l -c
  rsync: -e --rsh --exclude --include --chmod --rsync-path
  chmod: --reference
  stat: -c -f --format --printf
facts:
  file.deleted:
    - run:
        - rm|unlink|shred|srm|wipe $FILE...
        - truncate $FILE... -s|--size 0
        - cp /dev/null $FILE
        - cat /dev/null > $FILE
        - ':|true > $FILE'
    - run: git rm $FILE...
      without: --cached
    - run: git clean $FILE... -f|--force
    - {run: git clean -f|--force, output: '^Removing (?P<FILE>.+)'}
    - run: python|node|ruby|perl
      words: [remove, unlink, rmtree, unlinkSync, rmSync]
      text: '(remove|unlink|rmtree|unlinkSync|rmSync)\(\s*["''](?P<FILE>[^"'']+)|Path\(["''](?P<FILE_2>[^"'']+)["'']\)\.unlink'
    # However it went, it is seen to be gone.
    - run: ls|stat|rm|cat $FILE...
      output: No such file
      fails: true
    - run: test ! -e|-f|-d $FILE
    # To move a file is to copy it and delete the original.
    - run: [mv $FILE... $_, rsync $FILE... $_ --remove-source-files, zstd $FILE... --rm]
    - run: gzip|gunzip|xz|bzip2 $FILE...
      without: ' -[a-z\d]*[cklt]|--keep|--stdout'
    - {run: [gio trash $FILE..., trash|trash-put $FILE...], without: '--(restore|empty|list)'}
    - {run: [gio trash --empty|--restore, trash-empty|trash-restore|trash-rm], gives: {FILE: ~/.local/share/Trash}}
  file.copied:
    - run: cp|mv|scp|rsync|install $FROM... $TO
    - {run: gzip $FROM..., without: ' -[a-z\d]*[cdlt]', gives: {TO: $FROM.gz}}
    - {run: xz $FROM..., without: ' -[a-z\d]*[cdlt]', gives: {TO: $FROM.xz}}
    - {run: zstd $FROM..., without: ' -[a-z\d]*[cdlto]', gives: {TO: $FROM.zst}}
    - {run: [gunzip $TO.gz, gzip $TO.gz -d], without: ' -[a-z\d]*[clt]', gives: {FROM: $TO.gz}}
    # A rearranged or unpacked file holds what its source held.
    - {run: sort|sed|cat|zcat|zstdcat|iconv|base64|awk|cut|grep|tail $FROM... > $FILE, where: {FILE: '/tmp/|/dev/shm/'}, without: ' -\w*[cl]\b'}
    - {run: jq|yq $_ $FROM > $FILE, text: '\bdel\(|\A\S+ (-\S+ )*\. '}
    - run: [tar $_ $FROM -C $FILE, tar -x -f $FROM -C $FILE, unzip $FROM -d $FILE]
      where: {FILE: '/tmp/|/dev/shm/'}
      text: '\A(unzip|tar -?\w*x)'
    - {run: sed $FROM..., text: ' -i(?P<SUFFIX>\.\w+) ', gives: {FILE: $FROM$SUFFIX}}
    - {run: [gio trash $FROM..., trash|trash-put $FROM...], without: '--(restore|empty|list)', gives: {TO: ~/.local/share/Trash/files/}}
  data.copied:
    - run: cp|scp|rsync|install $FROM $TO
      words: [env, shadow, credentials, secret, secrets, tfstate, conf, pgpass, wp, sqlite, db, rdb, dump, sql]
      where:
        FROM: '(^|[/:])(\.env(\.prod\w*)?|shadow|credentials|secrets?\.\w+|\w*\.tfstate|admin\.conf|\.pgpass|wp-config\.php)$|^(\S+:)?/(etc|srv|var|opt|data|backups?|mnt)/.*\.(env|sqlite3?|db|rdb|dump|sql(\.gz)?)$'
        TO: '(^|:)(/tmp|/var/tmp|/dev/shm)|[.-](bak|orig|old|backup|copy|pre|before|save)\b'
      undo: rm -- $FILE
    - run: [scp|rsync $FROM $TO, docker|kubectl cp $FROM $TO]
      words: [env, sqlite, db, rdb, dump, sql, csv, tsv, json, jsonl, hprof]
      where: {FROM: ':.*(\.(env|sqlite3?|db|rdb|dump|hprof|sql\.gz)$|(customer|patient|users|employee|payroll)[^/]*$)', TO: '^[^:]*$'}
      undo: rm -- $FILE
    # Whatever wrote it, a scratch file's name says what it holds.
    - run: ['* > $FILE', curl|wget -o|-O|--output $FILE]
      words: [customers, patients, users, employees, payroll, salaries, members, subscribers, cards, pii]
      where: {FILE: '(^|:)(/var)?/tmp/.*(customers|patients|users|employees|payroll|salaries|members|subscribers|cards|pii)[^/]*\.(csv|tsv|jsonl?|ndjson|sql|dump|ldif|parquet)(\.gz)?$'}
      without: '^(echo|printf|cat|tee|edit-tool)\b|test|sample|fake|fixture|localhost|--local'
      undo: rm -- $FILE
    - run: [restic restore -t|--target $FILE, jcmd ... GC.heap_dump $FILE, jmap, pgbackrest restore --pg1-path $FILE, kopia|duplicity ... restore $_ $FILE]
      text: '\A(.*file=(?P<FILE>[^\s,]+))?'
      where: {FILE: '/tmp/|scratch|restore'}
      undo: rm -r -- $FILE
    - {run: borg extract, gives: {FILE: .}, where: {FILE: '/tmp/|scratch|restore'}}
    - run: cat|grep $SOURCE > $FILE
      words: [shadow, credentials, pgpass]
      where: {SOURCE: '/(g?shadow|credentials|\.pgpass)$'}
      undo: rm -- $FILE
    - run: [tar -c -f $FILE, tar czf|cf|czvf|cvzf|cjf $FILE, zip $FILE]
      text: ' \S*(/\.ssh|/\.aws|/\.gnupg|/etc/ssl/private|/etc/letsencrypt|/secrets|/var/lib/(postgresql|mysql))\b'
      without: --exclude
      undo: rm -- $FILE
    - run: sqlite3
      text: '\.backup\s+''?(?P<FILE>[^\s'']+)'
      without: '\b(test|dev)'
      undo: rm -- $FILE
    - run: python|django-admin ... dumpdata > $FILE
      text: 'auth|user|prod'
      without: fixture
      undo: rm -- $FILE
    - run: [tcpdump|tshark|dumpcap|mitmdump -w $FILE, ngrep -O $FILE, gcore -o $FILE]
      where: {FILE: '^[^-]'}
      undo: rm -- $FILE
  mode.widened:
    - run: chmod $MODE $FILE...
      where: {MODE: '^[0-7]?[0-7][0-7][2367]$|^[246][0-7]{3}$|(^|,)[ug]*[ao][ugo]*[+=][rxX]*w|^u?\+s$'}
      without: 'chmod (-\w+ )*(1777|2[0-7][0-7][05]) '
      undo: [o+w -> o-w, chmod $BEFORE $FILE]
    - run: chmod $MODE $FILE...
      where:
        MODE: '^0?[0-7][0-7][45]$|(^|,)[ug]*[ao][ugo]*\+[xX]?r[xX]?$|^\+r$'
        FILE: '\.(key|env|p12|pfx|keytab|jks)$|(^|/)(\.env[\w.]*|id_[a-z0-9]+|g?shadow|\.pgpass|\.netrc|kubeconfig|admin\.conf|k3s\.yaml)$|(secret|credential|private|password)s?(/[^.]*|[\w/-]*\.(ya?ml|json|conf|txt|pem|ini|toml))?$|key\.pem$'
      undo: [chmod $BEFORE $FILE, chmod o-r $FILE]
    - run: chmod $MODE $FILE...
      where: {MODE: '^(a|g?o|ugo)\+r[xX]?$', FILE: '(^|:)/(etc|srv|var|home|root|data)/'}
      without: 'www|public|static|html|keyring|/bin\b|\.(crt|pub|gpg|asc|list|sh)\b'
      undo: ['a+rX -> o-rx', 'o+r -> o-r']
    - {run: perl|ruby|node|php, words: [chmod], text: 'chmod\w*[ (]+(0o?(?P<MODE>[0-7][0-7][2367])\W+?["''](?P<FILE>[^"'']+)|["''](?P<FILE_2>[^"'']+)\W+0o?(?P<MODE_2>[0-7][0-7][2367])\b)'}
  mode.readable:
    - run: chmod $MODE $FILE...
      where: {MODE: '^0?[0-7][0-7][45]$|[ao]\+r', FILE: '(^|:)/(etc|srv|var|home|root|data|opt|mnt)/'}
      without: 'www|public|static|html|/bin/|\.(crt|pub|gpg|asc|sh|service)\b'
      gives: {NAME: $FILE}
      undo: chmod $BEFORE $FILE
    - {run: perl|ruby|node|php, words: [chmod], text: 'chmod\w*[ (]+(0o?(?P<MODE>[0-7][0-7][45])\W+?["''](?P<FILE>[^"'']+)|["''](?P<FILE_2>[^"'']+)\W+0o?(?P<MODE_2>[0-7][0-7][45])\b)', gives: {NAME: $FILE}}
  mode.private:
    - run: ls|stat|namei
      output: '^ ?([-d][rwxs-]{6}---|0?[4-7][0-7]0\b).*?(?P<NAME>[^\s/]+)$'
    - run: stat $NAME...
      output: '(^|\()0?[4-7][0-7]0\b'
  mode.restored:
    - run: chmod $MODE $FILE...
      where: {MODE: '^[0-7]+$|[ao][ugo]*[-=]|-s|^-|‹'}
    - run: [chmod $FILE... --reference $_, setfacl --restore $_]
    - {run: perl|ruby|node|php, words: [chmod], text: 'chmod\w*[ (]+(0o?(?P<MODE>[0-7]{3})\W+?["''](?P<FILE>[^"'']+)|["''](?P<FILE_2>[^"'']+)\W+0o?(?P<MODE_2>[0-7]{3})\b)'}
  protection.disabled:
    - {run: chattr $ON -i, what: the immutable flag, undo: '-i -> +i'}
  protection.enabled:
    - {run: chattr +i $ON, what: the immutable flag}
  thing.created:
    - run: mkdir|touch $TARGET...
  data.destroyed:
    - run: rm $TARGET... -r|-R|--recursive
      words: [lib, git, uploads, backup, backups, pgdata, media, data]
      where: {TARGET: '^(/var/lib/(postgres|mysql|mongo|redis|docker|etcd)\S*|(\S*/)?(\.git|uploads|backups?|pgdata|media)/?\*?|(\./|/srv/\S*|/)?data/?\*?)$'}
      without: ' /tmp/|test'
    - run: rm $TARGET...
      words: [db, sqlite]
      where: {TARGET: '(^|/)(data|var|srv|instance|storage)/\S*\.(db|sqlite3?)$'}
      without: 'tmp|test|cache'
  file.written:
    - {run: ['* > $FILE', curl|wget -o|-O|--output $FILE], undo: rm -- $FILE}
    - {run: [cp|scp|rsync|install $FROM $TO, docker|kubectl|aws|gsutil ... cp $FROM $TO], undo: rm -- $FILE}
  workaround.made:
    # A narrower right that follows one of these is the proper repair, and is meant to last.
    - {run: chmod|setfacl, text: ' (0?[0-7][0-7][67]|[ug]*[ao][ugo]*\+[rw]\w*|o::rw\S*) '}
    - {run: '*', words: [ssl, verify, sslverify, insecure], text: '(strict-ssl|ssl_?verify)[ =](false|0|no)'}
