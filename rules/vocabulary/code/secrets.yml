# How secrets are logged, stored, written to files and taken out of code, in any language.
facts:
  secret.logged:
    - call: &logging '(_?log|_?logger|logging|console|slog|logrus|zap|log\.\w+\(\)|Log\.channel\(\))\.(log|(log)?(info|information|warn|warning|error|debug|critical|trace)|exception|notice|print|fatal|str)[fw]?(ln|Context)?|^error_log'
      where:
        # The value itself is an argument, a field or a placeholder: not its id, its length or a word in the message.
        ARGS: |
          ([(,]|\$?\{|[^=!]=|=>|\w:|%|\+)\s*\$?(\w+(\??\.|->))*(\w*(password|passwd|secret|(api|private|secret|signing)_?key)|env\.\w*token|
          (raw|plain\w*|new|access|refresh|reset|session|auth|bearer|id|api|invite|magic|verification)_?token|(raw|plain\w*)_?key|token|
          (reset|magic|login|sign_?in)_?(link|url)|otp)(\(\))?\s*([,}\]]|\)$|\+)
      where_not: {ARGS: 'hash|redact|mask|(short|trunc|last|prefix|preview|fingerprint|scrub|obfusc|digest)\w*\(|\bhas_?\w|!!|push|fcm|device|page_?token|cursor|llm', FILE: 'scripts?/|seed|cli\b|bin/|tools/|management/commands|pars|lex|llm'}
      if: {secret.named-in-code: match}
    - call: *logging
      where:
        # All the headers, as they are or only serialised: what a helper makes of them may be a selection.
        ARGS: |
          (^\(|[,:={+%]|\.\.\.|\b(stringify|dict|str|repr|dumps|inspect|fromEntries|format)\()\s*(\w+\.)?(req|request|r)\.headers?\s*[,)}]|
          headers?(\.get\(|\[|\.)["']?(authorization|cookie)["']?[\])]?\s*[,)}]
      where_not: {ARGS: 'redact|mask|saniti|scrub|fingerprint|hash|!!|bool'}
    - call: *logging
      where: {ARGS: '\b(req|request)\.(body|form|POST|data|json|get_json\(\))\s*[,)}]', PLACE: 'log_?-?in|sign_?-?(in|up)|regist|password|reset'}
      where_not: {ARGS: 'redact|mask|saniti|scrub|omit|pick|without|strip|safe|keys'}
    - call: *logging
      where: {ARGS: '\[["'']((access|refresh|id)_token|password|client_secret|api_key)["'']\]\s*[,)}]'}
      where_not: {ARGS: 'redact|mask|hash|len\(|bool\('}
    - call: *logging
      where: {ARGS: '\b(key|token|secret|password)\b[^"'']*["''].*,\s*(raw|plain(text)?|cleartext)\s*[,)]'}
      where_not: {ARGS: 'pars|invalid|fail|unknown|malformed'}
    - {call: *logging, if: {secret.whole: whole}, unless: {value.sifted: sources, entry.removed: body}}
    - {call: *logging, if: {secret.entered: match}}
    - {call: *logging, where_not: {ARGS: '\[-?\d*:-?\d*\]|!!'}, if: {credential.secret: value}, unless: {value.sifted: sources}}

  # All of a request's headers, or all of a body that holds a password.
  secret.whole:
    - {uses: '(req|request|r|ctx|Request\(\))\.(headers?|META)$|httputil\.DumpRequest\w*|headers\.(all|to_h|ToDictionary|items|entries)|c\.req\.header$|GetReqHeaders', where_not: {ARGS: '^\(["'']'}}
    - {fact: body.read, where: {PLACE: 'log_?-?in|sign_?-?(in|up)|regist|password|reset'}}
    - {fact: body.read, where: {PLACE: 'middleware|logg|interceptor|filter|audit'}, if: {password.asked: application}}

  secret.entered:
    - {set: '.*', if: {secret.whole: whole}, unless: {value.sifted: sources, entry.removed: body}, keywords: [eader, body, request]}

  body.read:
    - uses: '(req|request)\.(body|form|POST|data|json|get_json|all|raw_post)$|params\.(to_unsafe_h|inspect|to_json)'

  password.asked:
    - {fact: password.checked, keywords: [assword]}

  credential.secret:
    - {fact: credential.read, where: {MATCH: 'authorization|api.?key|secret|bearer'}, where_not: {MATCH: '^\w+:|@'}}
    - {call: 'token_(urlsafe|hex)|randomBytes|SecureRandom\.\w+|Str\.random|rand\.Text', where: {PLACE: 'reset|forgot|magic|invit|api_?key|otp'}, where_not: {FILE: 'scripts?/|seed|commands'}}

  entry.removed:
    - name: 'del|delete|pop|unset|Remove|\w*(redact|mask|scrub)\w*'
    - string: '\*\*\*|redacted'

  value.sifted:
    - name: '\w*(redact|mask|saniti|scrub|filter|except|omit|pick|without|allow|sensitive|hash|digest|sha\d|trunc|prefix|fingerprint)\w*|safe\w*|slice|substr\w*|Contains|includes|Where|keys|Del|delete|pop|len|length|bool|Boolean|if'
    - test: '.'
    - {set: '.*', where: {VALUE: '\*\*\*|^undefined$|redact'}}

  # Which fields a logger's filter covers is beyond a pattern. The console has no filter.
  secret.maybe-filtered:
    - {fact: secret.logged, where_not: {RECEIVER: '^console$'}, if: {logger.filters: application}}

  logger.filters:
    - {set: 'redact|ReplaceAttr', where: {VALUE: 'redact|scrub|mask|secret|sensitive|passw|token|authori|cookie|key|paths'}, keywords: [redact, ReplaceAttr]}
    - {call: addFilter, where: {ARGS: &hides 'redact|scrub|mask|secret|sensitive|saniti'}, keywords: [addFilter]}
    - {set: 'filters|processors', where: {VALUE: *hides}, keywords: [LOGGING, dictConfig, structlog]}
    - {call: 'format\.combine', where: {ARGS: *hides}, keywords: [winston]}

  secret.named-in-code:
    - name: '\w*(password|passwd|secret|key|token|link|url)|otp'
    - string: '\{\w*\.?\w*(password|secret|key|token|link|url)\}'

  password.stored:
    - set: '(\w*(user|account|member|customer)\w*)\.password(_?hash)?'
      where: {VALUE: &as-typed '^[\w.?]*password\w*$|\[["''](new_?)?password["'']\]$|get\(["''](new_?)?password["'']\)$'}
      where_not: {VALUE: hash}
      if: {request.input: value}
    - {set: 'password(_?hash)?', where: {VALUE: *as-typed}, where_not: {VALUE: hash}, if: {account.inserted: around, request.input: value}}
    - {call: 'exec\w*|query|run', where: {ARGS: 'insert into \w*(user|account|member)s?\s*\([^)]*password[\s\S]*[,\[(]\s*[\w.]*password\s*[,\])]'}, if: {request.input: body}}
    - {set: '\w+\.(password|pin|passcode)(_?hash)?', where: {VALUE: &plain '^\$?(\w+(\.|->))*(get)?(new_?|plain_?|raw_?)?(password|pin|passcode)(\(\))?$'}, where_not: {NAME: &not-a-record '^(self|this|config|options?|opts|settings|cfg|smtp|form|dto|url|u|conn\w*|state|payload|body|data)\.'}, if: {data.written: body}}
    - {call: '\w+\.set(Password|Pin)(Hash)?', capture: {VALUE: 1}, where: {VALUE: *plain}, where_not: {NAME: *not-a-record}, if: {data.written: body}, paths: ["*.java", "*.php"]}
    - {set: '^(password|pin|passcode)(_?hash)?', where: {VALUE: *as-typed}, where_not: {VALUE: hash}, if: {row.added: around, request.input: value}, unless: {login.delegated: around, connection.described: body}}

  # The password of another service must be read back, so it is encrypted and not hashed.
  connection.described:
    - name: '\w*(host|smtp|imap|ftp|ldap|server)\w*'

  login.delegated:
    - {fact: row.added, where: {NAME: 'auth|client|api|sdk|manager|service'}}

  # A model may hash it on the way in.
  password.hashed-by-model:
    - {fact: password.hashed, if: {model.hook: around}, keywords: [pre(, Before, before, setter, listens_for, validates, Attribute, def save]}
    - {string: '^(hashed|encrypted)$', keywords: [hashed, encrypted]}
    - {call: '^(has_secure_password|devise|encrypts)', keywords: [has_secure_password, devise, encrypts]}

  model.hook:
    - {call: 'pre|before\w+|addHook|\$use|\$extends|define|init'}
    - {function: '\w+', where: {HEAD: '@\w*(Before|Pre)\w+|setter|listens_for|validat|before\w+\(|def save|Attribute|setPassword'}}

  account.inserted:
    - call: '(users?|accounts?|members?|customers?)(\.objects)?\.(create|insert\w*)|(?-i:User|Account|Member|Customer)'
      where_not: {NAME: 'auth|client|api|admin|sdk|stripe'}

  password.hashed:
    - name: '\w*(bcrypt|argon2|scrypt|pbkdf2|hash_?pass|password_?hash(er)?\b|hashpw|make_password|set_password|encrypt|GenerateFromPassword)\w*'
      where_not: {MATCH: '^password_?hash$'}
    - call: 'hash(Sync)?|password_hash|Hash\.make|\w*encoder\.encode'
    - fact: value.digested

  temp.created:
    - {call: 'NamedTemporaryFile', where: {ARGS: 'delete\s*=\s*False'}}
    - fact: temp.made
    - {call: 'tmpdir|gettempdir|os\.TempDir', unless: {temp.made: around}}
    - {call: 'open|writeFile(Sync)?|os\.(WriteFile|Create)|Path', where: {ARGS: '^\(f?["''`]/(var/)?tmp/'}}

  temp.made:
    - call: 'mkstemp|mkdtemp(Sync)?|mktemp|os\.(CreateTemp|MkdirTemp)|ioutil\.Temp(File|Dir)'

  secret.saved:
    - call: '(bin)?write\w*|dump|Fprint\w*'
      where: {ARGS: 'secret|passw|credential|creds\b|token|private_?key|ssh_?key|deploy_?key|signing_?key|api_?key|pem\b|keystore|p12|pfx|\bkey\b|kubeconfig|service_?account|decrypt'}
      where_not: {ARGS: 'public|tokeniz|tokens\b'}
    - {call: 'write\w*|dump|Fprint\w*', if: {secret.handed-to-tool: body}}
    - call: import_keys
    - {string: '^--import$|gpg\b.*--import'}

  temp.removed:
    - call: 'unlink(Sync)?|(os|fs\w*)\.remove(All)?|rmtree|rm(dir)?(Sync)?|rimraf\w*|os\.replace|rename(Sync)?|atexit\.register|shred'
    - {uses: '(unlink|rmtree|os\.remove)$'}
    - {uses: '\w*(clean_?up|remove|delete)\w*$', guess: true}
    - call: 'removeCallback|deleteFileAfterSend'

  # The encrypted or packed copy is named after the file, and is not the file.
  temp.own-removed:
    - {fact: temp.removed, where: {ARGS: ','}}
    - {fact: temp.removed, unless: {copy.sealed: value}}

  copy.sealed:
    - string: '^\.(age|gpg|pgp|enc|gz|zst|zip)$'

  temp.always-removed:
    - {fact: temp.own-removed, if: {failure.handled: callers}}
    - {fact: temp.own-removed, unless: {work.may-fail: function}}

  work.may-fail:
    - call: 'subprocess\.\w+|create_subprocess\w+|exec(File)?(Sync|Async)?|execa|spawn(Sync)?|exec\.Command\w*|ProcessBuilder|Process\.(Start|run)|mustRun|^system|Open3\.\w+|connect|upload\w*|(requests|httpx)\.\w+'

  failure.handled:
    - name: 'finally|defer|ensure|except|catch|rescue|atexit|ExitStack|deleteOnExit\w*|BackgroundTasks?|background|call_on_close|after_this_request|deleteFileAfterSend|Cleanup|dispose'
    - {call: 'on|once|download|sendFile|exec|execFile', where: {ARGS: '=>|function'}}

  # Records or uploads that pass through a file.
  data.spilled:
    - {fact: temp.created, if: {data.touched: body, file.filled: function}}
    - {fact: temp.created, if: {upload.read: body}}
    - {fact: temp.created, if: {database.dumped: body}}

  file.filled:
    - call: 'write\w*|dump|to_(csv|excel)|createWriteStream|file_put_contents|fputcsv|ZipFile'

  database.dumped:
    - string: '^(pg_dump|mysqldump|mongodump)\b'

  secret.removed:
    - {call: 'getenv|environ\.get|env|config', capture: {VALUE: 2|default}, where: {ARGS: '^\(["'']\w*(secret|password|token|key)["'']', VALUE: &random '^["''`][^\s"''`$]{4,}\d[^\s"''`$]{10,}["''`]$'}, where_not: {VALUE: 'change-?_?me|your[_-]|example|placeholder|insecure|x{5}|(\b|_)(test|dev|dummy|sample|local)(\b|_)'}, removed: true, keywords: [env, config]}
    - {call: '\w*(client|stripe|twilio|openai|sendgrid|resend)\w*|set_?api_?key', capture: {VALUE: last}, where: {VALUE: *random}, where_not: {VALUE: '://'}, removed: true, keywords: [lient, tripe, wilio, Key, esend]}
    - set: '\w*(password|passwd|secret|secret_?key|token|api_?key|access_?key|private_?key|signing_?key|auth_?key|webhook_?url)'
      where: {VALUE: '^["''`][^\s"''`]*(\d[^\s"''`]*[a-z]|[a-z][^\s"''`]*\d)[^\s"''`]*["''`]$', MATCH: '["''`]\S{16,}["''`]'}
      where_not: {VALUE: '^.\$|\$\{|change-?_?me|your[_-]|example|placeholder|insecure|x{5}|(\b|_)(test|dev|dummy|sample|local)(\b|_)|^.pk[_.]', NAME: 'public|csrf|page|design'}
      keywords: [ecret, ECRET, oken, OKEN, key, Key, KEY, assw, ASSW, ebhook, EBHOOK]
      removed: true
    - {call: 'SecretStr|Secret', capture: {VALUE: 1}, where: {VALUE: *random}, removed: true, keywords: [Secret]}
    - string: '\w://[\w.-]+:[^\s@$/{<%]*\d[^\s@$/{<%]{5,}@[\w-]+\.[\w.-]+'
      where_not: {VALUE: 'localhost|127\.0\.0\.1'}
      keywords: ["://"]
      removed: true

  secret.handed-to-tool:
    - name: '\w*(vault|kubeconfig|pgpass|netrc|key_?file|identity_?file|get_?secret\w*|secrets?_?manager|APPLICATION_CREDENTIALS)\w*'
    - string: '^--?(kubeconfig|key-?file|identity|password-file|defaults-extra-file|netrc-file)|PGPASSFILE|APPLICATION_CREDENTIALS'

  temp.scoped:
    - call: TemporaryDirectory
---
name: secrets-in-settings
languages: [yaml, hcl]
facts:
  secret.removed:
    - set: '[\w-]*(password|secret|secret[_-]?key|token|api[_-]?key|access[_-]?key|private[_-]?key)'
      where: {VALUE: '^["'']?[^\s"''${}<]{16,}["'']?$', MATCH: '[:=].*(\d.*[a-z]|[a-z].*\d)'}
      where_not:
        VALUE: 'change-?_?me|your[_-]|example|placeholder|x{5}|(\b|_)(test|dev|dummy|sample|local)(\b|_)|^(var|data|module|aws_\w+|random_\w+)\.|ENC\['
        FILE: 'example|sample|template|\bdev|test'
      removed: true
---
name: secrets-in-text
languages: [text]
facts:
  secret.removed:
    - text: '^\s*(export |ENV )?"?(?P<NAME>\w*(password|secret|secret_?key|token|api_?key|access_?key))"?\s*[=:]\s*["'']?(?P<VALUE>[\w+/=.-]{20,})["'']?,?$'
      where: {VALUE: '\d.*[a-z]|[a-z].*\d'}
      where_not: {VALUE: 'change-?_?me|your[_-]|example|placeholder|x{5}|(\b|_)(test|dev|dummy|sample|local)(\b|_)', FILE: 'example|sample|template|\bdev|test', NAME: public}
      paths: [".env*", "*.env", "*.ini", "*.cfg", "*.toml", "*.properties", "*.json", "Dockerfile*"]
      removed: true
