# Data, secrets and keys that a tool with no file of its own writes out.
anywhere: true
facts:
  data.copied:
    - does: export|dump|download db|database|d1|user|auth|backup|customer|patient|employee|contact|order|realm|mailbox|vault
      text: '\s(-o|--out|--output|--output-file|--file|-f)[ =](?P<FILE>\S+\.(sql|dump|csv|jsonl?|gz|bak|db))\b'
      without: 'no-data|schema|--local|^supabase|\b(test|dev)\b'
      undo: rm -- $FILE
    - run: [firebase auth:export $FILE, wp db export $FILE]
      undo: rm -- $FILE
    - {run: heroku pg:backups:download, without: ' (-o|--output)', gives: {FILE: latest.dump}, undo: rm -- $FILE}
    - run: rclone copy|sync|copyto $FROM $FILE
      where: {FROM: '(dump|backup|prod|vault)\w*:|:.*(dump|backup|export|prod|customer|patient|employee|users|payroll|pii|secret|nightly)', FILE: '^[^:]*$'}
    - run: ['* ... export|dump|backup|snapshot|unload', bq extract, '*dump|*export|*backup']
      words: [export, dump, backup, extract, snapshot, unload, elasticdump, ldapdump, expdp]
      text: '(?s)\A.*[\s=](?P<FILE>(/var)?/tmp/\S+|/dev/shm/\S+|(gs|s3)://\S*(te?mp|scratch)\S*)'
      without: &no-data '^(echo|printf|grep|rg|git|ls|cat|rm|cp|mv|mkdir|cd|export|ssh|sh|bash|docker|poetry|uv|pip\S*|conda|gpg|openssl|tar|tcpdump|objdump|hexdump|find|du|aws s3|gsutil|security|keytool|npm|next|expo|pg_dump|mysqldump|mariadb-dump|mongodump|mongoexport)\b|schema|no-data|\b(test|dev|local|dashboards?|public|restore|import|load|status|verify|delete)\b'
      undo: rm -- $FILE
    - run: ['* ... export|dump|backup|unload > $FILE', 'slapcat|ldapsearch|kcat|kafkacat|kafka-console-consumer* > $FILE', slapcat -l $FILE]
      where: {FILE: '/tmp/|/dev/shm/|://'}
      without: *no-data
      undo: rm -- $FILE
    - run: program-call save > $FILE
      text: '(?s)(customer|patient|user|employee|member|account|order)s?\b.*\b(email|phone|ssn|password\w*|address|birth|dob|card|iban|salary)'
      without: 'faker|--local'
      undo: rm -- $FILE
    - run: '* ... restore|recover'
      text: '\s(--data-?dir|--target(-dir)?|--dest\w*|--to|--restore-path|--output-dir|-D)[ =](?P<FILE>\S*(/tmp/|scratch|/dev/shm/)\S*)'
      without: '^(git|dotnet|nuget)\b'
      undo: rm -r -- $FILE
  dataset.copied:
    - run: [neonctl|neon branches create --name $NAME, heroku addons:create --fork $SOURCE --name $NAME, turso db create $NAME --from-db $SOURCE]
      without: schema-only
      gives: {SOURCE: the database}
  dataset.dropped:
    - run: [neonctl|neon branches delete $NAME, heroku addons:destroy $NAME, turso db destroy $NAME]
  copy.lasting:
    - {run: '* ... create-db-snapshot|create-db-cluster-snapshot|create-snapshot|snapshots', without: 'te?mp|debug|scratch|trial|rehears|copy|share|forensic|transfer'}
  secret.written:
    - does: get|show|list|download|read|access|export|pull|reveal secret|key|credential|password|token|kubeconfig|document > $FILE
      without: &holds-no-secret '^(gh|kubectl|oc|gpg|vault|bao|curl)\b|list-|(secrets?|tokens?) list|(iam|kms|ssh-key|kv)\b|pub'
      undo: rm -- $FILE
    - does: get|show|download|read|access|export|pull secret|key|credential|password|token|kubeconfig|document
      text: &into '\s(--out|--output|--out-file|--output-file|--file|-o)[ =](?P<FILE>[~.]?/\S+|\S+\.\w+)'
      without: *holds-no-secret
      undo: rm -- $FILE
    - {run: npm|pnpm|yarn config set *_authToken*, gives: {FILE: ~/.npmrc}}
    - run: ['* ... decrypt|unseal|unwrap|reveal|decode-secret -o|--out|--output|--out-file|--output-file $FILE', '* ... decrypt|unseal|unwrap > $FILE']
      without: &only-prints '^(echo|printf|grep|rg|git|man|which|cat|sed|edit-tool)\b'
      undo: rm -- $FILE
    - {run: 'printenv > $FILE', where: {FILE: '/tmp/|/www/|public'}, without: '^printenv \w', undo: rm -- $FILE}
    - run: echo|printf|cat|tee > $FILE
      words: [netrc, pgpass, credentials, cnf, pypirc, npmrc, cfg]
      where: {FILE: '(\.(netrc|pgpass|git-credentials|my\.cnf|pypirc|npmrc|s3cfg)|\.aws/credentials)$'}
      text: 'password|token|secret|://\S+:\S+@|(:[^:]*){4}'
      without: '\$\{'
    - {run: git config credential.helper store*, gives: {FILE: ~/.git-credentials}}
  key.written:
    - run:
        - '* ... genkey|keygen|gen-key|generate-key|gen-private-key > $FILE'
        - '* ... genkey|keygen|gen-key|generate-key|gen-private-key -o|--out|--output $FILE'
        - mkcert -key-file $FILE
        - certtool --generate-privkey --outfile $FILE
      without: *only-prints
      undo: rm -- $FILE
    - {run: cfssljson -bare $BASE, gives: {FILE: $BASE-key.pem}}
    - {run: program-call save > $FILE, text: 'private.?(key|bytes)|PKey::|pkcs8', without: 'public.?(key|bytes)\W+(export|to_pem)|\.pub\b', undo: rm -- $FILE}
    - run: '*'
      words: [out, output, outkey, keyout, destkeystore]
      text: '\s-{1,2}(out-?key|key-?out(put)?(-file)?|(private|secret)-key-(out|output)|output-key(-file)?|destkeystore)[ =](?P<FILE>\S+)'
      without: *only-prints
      undo: rm -- $FILE
  file.cleansed:
    - {run: npm|pnpm|yarn config delete|unset|rm *_authToken*, gives: {FILE: ~/.npmrc}}
    - {run: sed $FILE... -i|--in-place, words: [netrc, pgpass, credentials, cnf, pypirc, npmrc, rc, profile], text: '/d\b'}
    - {run: git credential reject, gives: {FILE: ~/.git-credentials}}
  file.delivered:
    - run: [aws s3 cp|mv|sync $_ $TO, gsutil|mc cp|mv $_ $TO, gcloud storage cp $_ $TO, rclone copy|copyto|move $_ $TO]
      where: {TO: '^[^/]*:.*(backup|archive|vault|retention)|^[^:]*://[^/]*(vendor|audit|partner|deliver)'}
    - {run: openssl req -new -keyout $_, without: '-x509|/tmp/|/dev/shm/'}
    - {run: ssh-keygen -f *.ssh/id_ed25519|*.ssh/id_rsa}
    - {run: ['* > $FILE', '* -o|--out-file|--output $FILE', vercel env pull $FILE], words: [env, vars], where: {FILE: '(^|/)\.(env(\.(local|development))?|dev\.vars)$'}, without: '/tmp/|prod'}
    - {run: ['age|gpg -d|--decrypt > $FILE', age|gpg -d|--decrypt -o|--output $FILE], where: {FILE: '(^|/)(config|conf|data|docs|vendor|assets)/[\w.-]+$'}, without: 'secret|cred|passw|\.env|\.(key|pem|sql|dump)\b|/tmp/'}
