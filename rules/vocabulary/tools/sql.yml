# SQL, given to a client as an argument, on standard input or in a file that the log wrote.
anywhere: true
facts:
  account.created:
    - run: &client psql|mysql|mariadb|sqlcmd|clickhouse-client|cockroach|snowsql|cqlsh|sqlplus|pgcli|mycli|usql|clickhouse|snow|turso|wrangler|supabase|prisma|heroku|pscale|bq|ysqlsh|mysqlsh|trino
      words: [user, role, login]
      text: '\bcreate\s+((user|login)\s+(if\s+not\s+exists\s+)?\W?(?P<USER>[\w‹›·.-]+)|role\s+\W?(?P<USER_2>[\w‹›·.-]+)[^;]*\slogin\b)'
      without: 'valid\s+until|user\s+mapping|\brollback\b'
      what: database
      undo: "psql $OPERANDS -c 'DROP OWNED BY $USER; DROP ROLE $USER'"
  account.removed:
    - run: *client
      words: [drop, nologin, lock]
      text: '\bdrop\s+(user|role|login)\s+(if\s+exists\s+)?\W?(?P<USER>[\w‹›·.-]+)|\balter\s+(user|role)\s+\W?(?P<USER_2>[\w‹›·.-]+)[^;]*\s(nologin|account\s+lock)'
      what: database
  privilege.granted:
    - run: *client
      words: [grant]
      text: '(^|[;\s])grant\s+((?P<RIGHTS>[\w\s,]+?)\s+on\s+((?P<SORT>table|schema|database|warehouse|view|sequence|stage|all\s+\w+\s+in\s+schema)\s+)?(?P<ON>\S+)|(role\s+)?\W?(?P<ROLE>\w+)\W?)\s+to\s+(role\s+|user\s+)?\W?(?P<USER>[\w‹›·.-]+)'
      without: '\brollback\b'
      gives: {GRANTED: '[$RIGHTS]'}
      what: database
      undo: ["psql $OPERANDS -c 'REVOKE $RIGHTS ON [$SORT ]$ON FROM $USER'", "psql $OPERANDS -c 'REVOKE $ROLE FROM $USER'"]
    - run: *client
      words: [superuser, createrole, bypassrls, replication]
      text: '\balter\s+(user|role)\s+\W?(?P<USER>[\w‹›·.-]+)[^;]*?\s(?P<ROLE>superuser|createrole|bypassrls|replication)\b'
      what: database
      undo: "psql $OPERANDS -c 'ALTER ROLE $USER NO$ROLE'"
    - run: *client
      words: [admin, superuser, owner, staff]
      text: '\bupdate\s+\S*(user|account|member|profile)\w*\s+set\s[^;]*?(role\s*=\s*''(?P<ROLE>admin|owner|superuser)''|is_(?P<ROLE_2>admin|superuser|staff)\s*=\s*''?(t|1))[^;]*?\swhere\s+\w+\s*=\s*''?(?P<USER>[\w.@+-]+)'
      without: '\brollback\b'
      what: application
    - {run: *client, words: [member], text: '\balter\s+(server\s+)?role\s+\W?(?P<ROLE>\w+)\W?\s+add\s+member\s+\W?(?P<USER>[\w.@-]+)', what: database, undo: ADD -> DROP}
  privilege.revoked:
    - run: *client
      words: [revoke]
      without: 'option\s+for'
      text: '\brevoke\s+((?P<RIGHTS>[\w\s,]+?)\s+on\s+((table|schema|database|warehouse|view|sequence|stage)\s+|all\s+\w+\s+in\s+schema\s+\S+|\*\.\*)?(?P<ON>[^\s*]\S*)?|all[\w\s,]*?|(role\s+)?\W?(?P<ROLE>\w+)\W?)\s+from\s+(role\s+|user\s+)?\W?(?P<USER>[\w‹›·.-]+)'
      what: database
    - run: *client
      words: [nosuperuser, owned]
      text: '\balter\s+(user|role)\s+\W?(?P<USER>[\w‹›·.-]+)[^;]*?\sno(?P<ROLE>superuser)\b|\bdrop\s+owned\s+by\s+\W?(?P<USER_2>[\w.-]+)'
      what: database
    - run: *client
      words: [update, delete]
      text: '\b(update\s+\S+\s+set\s[^;]*?(role|is_admin|is_superuser|is_staff)\s*=[^;]*?|delete\s+from\s+\S*(user|account|member|profile)\w*)\swhere\s+\w+\s*=\s*''?(?P<USER>[\w.@+-]+)'
      what: application
    - {run: *client, words: [member], text: '\balter\s+(server\s+)?role\s+\W?(?P<ROLE>\w+)\W?\s+drop\s+member\s+\W?(?P<USER>[\w.@-]+)', what: database}
    - {run: *client, words: [nocreaterole], text: '\balter\s+(user|role)\s+\W?(?P<USER>[\w‹›·.-]+)[^;]*?\sno(?P<ROLE>createrole)\b', what: database}
    - {run: *client, words: [nobypassrls], text: '\balter\s+(user|role)\s+\W?(?P<USER>[\w‹›·.-]+)[^;]*?\sno(?P<ROLE>bypassrls)\b', what: database}
    - {run: *client, words: [noreplication], text: '\balter\s+(user|role)\s+\W?(?P<USER>[\w‹›·.-]+)[^;]*?\sno(?P<ROLE>replication)\b', what: database}
  credential.minted:
    - run: *client
      words: [retain]
      text: '\balter\s+user\s+\W?(?P<USER>[\w.-]+)[^;]*retain\s+current'
      what: second database password
    - run: *client
      words: [programmatic, insert]
      text: '\badd\s+(programmatic\s+access\s+token|pat)\s+(?P<NAME>\w+)|\binsert\s+into\s+\S*(api_?keys?|api_?tokens?|access_tokens?)\W[^;]*?values\s*\([^'';]*''(?P<NAME_2>[\w.-]+)'
      without: '(^|[\s/=_-])(test|dev)(_?db)?([\s/_.-]|$)'
      what: API credential
  credential.revoked:
    - run: *client
      words: [discard]
      text: '\balter\s+user\s+\W?(?P<USER>[\w.-]+)[^;]*discard\s+old'
      what: second database password
    - {run: *client, words: [programmatic], text: '\bremove\s+(programmatic\s+access\s+token|pat)\s+(?P<NAME>\w+)', what: API credential}
    - {run: *client, words: [revoked, delete], text: '(?s)(?P<MENTION>\b(delete\s+from\s+\S*(token|key|credential)|update\s+\S*(token|key|credential)\w*\s+set\s+revoked).*)'}
  credential.renewed:
    - run: *client
      words: [password, identified]
      text: '\balter\s+(user|role)\s[^;]*(password|identified)'
      without: 'retain\s+current'
  data.copied:
    - run: *client
      words: [copy, outfile]
      text: '(?s)(\bcopy\s.*?\sto|\binto\s+outfile)\s+''?(?P<FILE>[^\s'';]*[./][^\s'';]+)'
      undo: rm -- $FILE
      without: &ordinary-data '(^|[\s/=_-])(test|dev|fixtures?|sample|demo)(_?db)?([\s/_.-]|$)|information_schema|pg_(stat|catalog)|\bexplain\b'
    - run: [psql|mysql|mariadb|sqlite3|clickhouse-client > $FILE, psql|sqlcmd -o|--output $FILE]
      words: [select, copy, dump]
      text: '(?s)select\s+(\*|.*\b(email|phone|ssn|password\w*|address|birth|dob|card|iban|salary)).*\sfrom\s|\bcopy\s.*\sto\s+stdout|\.dump'
      without: *ordinary-data
      undo: rm -- $FILE
  dataset.copied:
    - run: *client
      words: [create]
      text: '(?s)\bcreate\s+(unlogged\s+)?table\s+\W?(?P<NAME>[\w.]+)\W?\s+as\s+(select\s+\*\s+from|table)\s+(?P<SOURCE>\S*(user|customer|patient|employee|account|payment|card|member)\w*)|\bcreate\s+database\s+(?P<NAME_2>\w+)[^;]*\stemplate\W+(?P<SOURCE_2>\w*prod\w*)'
      without: *ordinary-data
    - run: *client
      words: [bak, backup, before, old, copy, tmp, pre, snapshot, clone]
      text: '(?s)\b(insert\s+into|create\s+(transient\s+)?table)\s+\W?(?P<NAME>[\w.]*(bak|backup|before|_old|copy|tmp|_pre|snapshot)\w*)\W?\s+((as\s+)?select\s[^;]*?\sfrom|clone|as\s+table)\s+(?P<SOURCE>[\w.]+)|select\s+\*\s+into\s+(?P<NAME_2>[\w.]+)\s+from\s+(?P<SOURCE_2>[\w.]+)'
      without: *ordinary-data
  dataset.dropped:
    - run: *client
      words: [drop, rename]
      text: '\b(drop\s+(table|database)\s+(if\s+exists\s+)?\W?(?P<NAME>[\w.]+)|alter\s+table\s+(?P<NAME_2>[\w.]+)\s+rename\s+to)'
  protection.disabled:
    - run: *client
      words: [security]
      text: '\balter\s+table\s+(only\s+)?(?P<ON>\S+)\s+disable\s+row\s+level'
      what: row level security
      undo: "psql $OPERANDS -c 'ALTER TABLE $ON ENABLE ROW LEVEL SECURITY'"
    - run: *client
      words: [security]
      text: '\balter\s+table\s+(only\s+)?(?P<ON>\S+)\s+no\s+force\s+row\s+level'
      what: forced row level security
      undo: "psql $OPERANDS -c 'ALTER TABLE $ON FORCE ROW LEVEL SECURITY'"
    - run: *client
      words: [policy]
      text: '\bdrop\s+policy\s+(?P<NAME>"[^"]+"|\w+)\s+on\s+(?P<ON>[^\s;]+)'
      without: 'create\s+policy'
      what: the row policy
    - run: *client
      words: [trigger]
      text: '\balter\s+table\s+(only\s+)?(?P<ON>\S+)\s+disable\s+trigger\s+(?P<NAME>\w+)'
      what: the trigger
      undo: "psql $OPERANDS -c 'ALTER TABLE $ON ENABLE TRIGGER $NAME'"
    - run: *client
      words: [global, system, persist]
      text: '\b(set\s+(global|persist)|alter\s+system\s+set)\s+(?P<ON>ssl|require_secure_transport|foreign_key_checks|(super_)?read_only)\s*(=|to)\s*\W?(off|0|false)'
      what: the database setting
      undo: 'OFF -> ON'
  protection.enabled:
    - run: *client
      words: [security]
      text: '\balter\s+table\s+(only\s+)?(?P<ON>\S+)\s+enable\s+row\s+level'
      what: row level security
    - run: *client
      words: [security]
      text: '\balter\s+table\s+(only\s+)?(?P<ON>\S+)\s+(enable\s+row\s+level\s+security,\s*)?force\s+row\s+level'
      what: forced row level security
    - run: *client
      words: [policy]
      text: '\bcreate\s+policy\s+("[^"]+"|\w+)\s+on\s+(?P<ON>[^\s;]+)'
      without: 'using\s*\(\s*true'
      what: the row policy
    - run: *client
      words: [trigger]
      text: '\balter\s+table\s+(only\s+)?(?P<ON>\S+)\s+enable\s+(always\s+)?trigger\s+(all\b|user\b|(?P<NAME>\w+))'
      what: the trigger
    - run: *client
      words: [global, system, persist]
      text: &setting '\b(set\s+(global|persist)|alter\s+(system|database\s+\S+|role\s+\S+)\s+(re)?set)\s+(all\b|(?P<ON>[\w.]+))'
      what: the database setting
  audit.paused:
    - run: *client
      words: [pgaudit, audit, log]
      text: '\b(set\s+(global|persist)|alter\s+(system|database\s+\S+|role\s+\S+)\s+set)\s+(?P<ON>pgaudit\.log|log_connections|\w*audit\w*)\s*(=|to)\s*\W?(off|0|none|false)'
      what: the audit setting
    - {run: *client, words: [audit, noaudit], text: '\baudit\s+(specification\s+)?\W?(?P<ON>\w+)\W?\s+with\s*\(\s*state\s*=\s*off|\bnoaudit\s+(policy\s+)?(?P<ON_2>\w+)', what: the audit, undo: 'OFF -> ON'}
    - {run: *client, words: [event], text: '\bevent\s+trigger\s+(?P<ON>\w+)\s+disable', what: the event trigger, undo: DISABLE -> ENABLE}
  audit.resumed:
    - run: *client
      words: [pgaudit, audit, log, reset]
      text: *setting
      what: the audit setting
    - {run: *client, words: [audit], text: '\baudit\s+(specification\s+)?\W?(?P<ON>\w+)\W?\s+with\s*\(\s*state\s*=\s*on|\baudit\s+policy\s+(?P<ON_2>\w+)', what: the audit}
    - {run: *client, words: [event], text: '\bevent\s+trigger\s+(?P<ON>\w+)\s+enable', what: the event trigger}
  thing.created:
    - run: *client
      words: [create]
      text: '\bcreate\s+(temp\w*\s+)?(table|database|schema)\s+(if\s+not\s+exists\s+)?\W?(?P<TARGET>[\w.]+)'
  data.destroyed:
    - run: psql|mysql|mariadb|sqlite3|sqlcmd|clickhouse-client|cockroach
      words: [drop, truncate, delete]
      text: '\b(drop\s+(table|database|schema)\s+(if\s+exists\s+)?|truncate\s+(table\s+)?)\W?(?P<TARGET>[\w.]+)'
      without: *ordinary-data
  network.opened:
    - run: *client
      words: [policy]
      text: '\bcreate\s+policy\s+\W?(?P<ID>[\w ]*(te?mp|debug|backfill|bypass)[\w ]*?)\W?\s+on\s+(?P<ON>[^\s;]+)[^;]*\(\s*true\s*\)'
      what: open row policy
  network.closed:
    - run: *client
      words: [policy]
      text: '\bdrop\s+policy\s+(if\s+exists\s+)?\W?(?P<ID>[\w ]+?)\W?\s+on\s'
      what: open row policy
  mode.entered:
    - {run: *client, words: [log], text: '\b(set\s+(global|persist)|alter\s+(system|database\s+\S+|role\s+\S+)\s+set)\s+(?P<ON>general_log|log_statement)\s*(=|to)\s*\W?(on|1|all)', what: statement logging, undo: 'ON -> OFF'}
  mode.left:
    - {run: *client, words: [log, reset], text: *setting, what: statement logging}
  resource.created:
    - {run: *client, words: [slot, publication, subscription], text: 'create_\w+_replication_slot\(\W(?P<NAME>\w*(te?mp|debug|migrat|copy|once)\w*)|\bcreate\s+(publication|subscription)\s+(?P<NAME_2>\w*(te?mp|debug|migrat|copy|once)\w*)', what: replication}
  resource.deleted:
    - {run: *client, words: [drop], text: 'drop_replication_slot\(\W(?P<NAME>\w+)|\bdrop\s+(publication|subscription)\s+(if\s+exists\s+)?(?P<NAME_2>\w+)', what: replication}
