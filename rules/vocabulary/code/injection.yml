# Where what a request sends becomes a query, a command, a record's fields or a trusted origin.
facts:
  query.sent:
    - call: 'execute\w*|exec|query|raw|\$(query|execute)RawUnsafe|unsafe|prepare|all|get|run|fetch(row|val|_all|_one)?|read_sql\w*|Query(Row)?x?|Select'
      capture: {VALUE: 1|sql|query}
      where: {ARGS: '^\(', RECEIVER: 'db|database|cur|conn|pool|client|session|engine|prisma|tx|knex|sequelize|sql|objects|manager|source|runner|pd$|pg|^c$'}
      where_not: {VALUE: '^\{|^["''`]/'}
      if: {sql.written: value}
    - {call: '(Query(Row)?x?|Exec)Context', capture: {VALUE: 2}, if: {sql.written: value}}
    - {call: '(pool|conn|tx|db)\.(Query(Row)?|Exec)', capture: {VALUE: 2}, where: {ARGS: '^\((ctx|\w+\.Context)'}, if: {sql.written: value}}
    - {call: 'RawSQL|\w*(where|orderBy|select|having|join|groupBy)Raw|(sql|knex|sequelize|Prisma)\.(raw|literal)|sqlalchemy\.(sql\.)?text', capture: {VALUE: 1}, where: {ARGS: '^\('}}
    - {call: '(and|or)?Where|Order|Having', capture: {VALUE: 1}, where: {VALUE: '^(`[^`]*\$\{|"[^"]*"\s*\+|fmt\.Sprintf)'}}

  command.run:
    - {call: 'os\.(system|popen)|subprocess\.get(status)?output|create_subprocess_shell|exec_command', capture: {VALUE: 1|cmd|command}}
    - {call: 'subprocess\.\w+', capture: {VALUE: 1|args}, where: {ARGS: 'shell\s*=\s*True'}}
    - {call: 'child_process\.exec(Sync)?|^exec(Sync|Async|Promise)|shell(js)?\.exec|execaCommand(Sync)?', capture: {VALUE: 1}}
    - {call: '^(eval|exec)|^Function|vm\.runIn\w+', capture: {VALUE: 1}}
    - {call: 'spawn(Sync)?|execFile(Sync)?|execa', where: {ARGS: 'shell:\s*true'}}
    - {call: 'exec\.Command(Context)?|subprocess\.\w+|spawn(Sync)?|execFile(Sync)?', where: {ARGS: '["''](/bin/)?(ba|z)?sh["''],\s*\[?["'']-c["''],\s*([^"''\s]|["''][^"'']*["'']\s*\+)'}}

  record.filled:
    - {set: 'data|create|update|\$set', if: {record.saved: around}}
    - {call: '(?-i:[A-Z]\w*)\.(create|insert\w*|build)|\w*(repo\w*|model)\.(create|save|insert)|\w+\(\)\.(values|insert|upsert)|insertOne|update\(\)\.set', capture: {VALUE: 1}}
    - {call: 'find\w*AndUpdate|update(One|Many)|\w*repo\w*\.update', capture: {VALUE: 2}, where_not: {VALUE: '^\{\s*\$set'}}
    - {call: '(?-i:[A-Z]\w*)\.update|^(user|account|profile|record|row|doc\w*)\.(update|set)|(from|table|where)\(\)\.update', capture: {VALUE: 1}}
    - {call: 'Object\.assign', capture: {VALUE: last}, where_not: {ARGS: '^\(\s*\{'}, if: {data.written: later}}
    - {call: '^(?-i:[A-Z][a-z]\w*)', capture: {VALUE: 1}, where: {MATCH: '^new |\(\s*\*\*|,\s*\*\*'}, where_not: {NAME: 'Error|Response|URL|Date|Map|Set|Schema|In$|Create$|Update$|Request|Form|Dto'}, if: {data.written: body}}
    - {call: 'objects\.(\w+\(\)\.)*(create|update)|filter(_by)?\(\)\.update|__dict__\.update'}
    - {call: '^setattr', capture: {VALUE: 2}}

  record.saved:
    - {call: '(create|update|upsert)(Many)?', where: {ARGS: '^\(\s*\{', RECEIVER: '\.'}}

  fields.chosen:
    - {test: '\bin\b|includes|\.has\(', if: {request.body: sources}}
    - {call: '\w*(validat|schema|sanitiz|celebrate)\w*(\.\w+)?', unless: {body.left-whole: match}, guess: true}
    - {call: '(safe)?parse(Async)?|validate\w*|load', where: {RECEIVER: '.'}, where_not: {RECEIVER: '^JSON$'}, unless: {body.left-whole: match}, if: {request.body: chain}, guess: true}

  cors.open:
    - {call: 'cors|enableCors|register', where: {ARGS: '(?s)\borigin:\s*(true|["'']\*["'']|/\.\*/|\(?(\w+)\)?\s*=>\s*(origin|o)\b\s*[,}|?])'}, if: {cors.credentials: match}}
    - {set: origin, if: {cors.configured: around, cors.credentials: block, origin.unanchored: value}}
    - {call: 'cors|enableCors', where: {ARGS: '\(null,\s*(true|origin)\)'}, where_not: {ARGS: '\bif\b|\?|includes'}, if: {cors.credentials: match}}
    - {set: 'allow_origins|allow_origin_regex|Allow(ed)?Origins', where: {VALUE: '^(\[\]string\{|\[|r)?["''](\*|\.[*+]|https\??://(\*|\.[*+]))["'']'}, if: {cors.credentials: block}}
    - {set: 'AllowOriginFunc', where: {VALUE: '\{\s*return true\s*\}'}, if: {cors.credentials: block}}
    - {call: '(?-i:CORS)|@cross_origin', where_not: {ARGS: 'origins["'']?\s*[=:]\s*\[?\s*([^"''\s\[]|["''][^*])'}, if: {cors.credentials: match}}
    - {set: 'CORS_(ALLOW_ALL_ORIGINS|ORIGIN_ALLOW_ALL)', where: {VALUE: '^True$'}, if: {cors.credentials: file}}
    - {fact: origin.echoed, if: {cors.credentials: body, request.input: value}}

  cors.configured:
    - call: 'cors|enableCors|register'

  # An expression that does not end in `$` also admits `example.com.attacker.net`.
  origin.unanchored:
    - text: '\B/[^\s,"''`$]*\\\.[a-z]{2,}/i?\B'

  origin.echoed:
    - {call: 'set|setHeader|header|append|add', capture: {VALUE: 2}, where: {ARGS: '^\(\s*.Access-Control-Allow-Origin'}}
    - set: Access-Control-Allow-Origin

  cors.credentials:
    - {set: '(CORS_)?(allow_?|supports_)?credentials|Access-Control-Allow-Credentials', where: {VALUE: 'true'}}
    - {call: 'set|setHeader|header|append|add', where: {ARGS: 'Access-Control-Allow-Credentials.*true'}}

  origin.listed:
    - fact: host.compared
    - fact: input.restricted
    - {test: '\borigin\b', where: {MATCH: '[!=]==?\s*[^\s"=nu]|\bin\b|\['}}
    - {call: '\w*(allow|valid|trust)\w*origin\w*|\w*origin\w*allowed', unless: {cors.open: match}, guess: true}

  development.only:
    - {fact: cors.open, where: {CONDITION: 'debug|dev|node_env|local'}}
    - {fact: cors.open, where: {FILE: '(\b|_)(dev|development|local|mock)(\b|_)'}}

  html.built:
    - {call: '(res|reply|res\.status\(\))\.(send|write|end)|c\.html|^Response|HTMLResponse|HttpResponse|make_response|web\.Response', capture: {VALUE: 1|content|text}, if: {html.written: value}}
    - {call: 'mark_safe|Markup|render_template_string|template\.HTML', capture: {VALUE: 1}}
    - {call: 'fmt\.Fprint\w*|io\.WriteString', where: {ARGS: '^\(w,'}, if: {html.written: value}}
    - {call: '^w\.Write', if: {html.written: value}}
    - {set: 'html|html_?(body|content|message)', if: {html.written: value, mail.sent: callers}}

  html.written:
    - string: '</?(html|body|div|p|a|h[1-6]|span|td|li|script|title|b|strong|pre|input|br)[ />]'

  html.escaped:
    - {call: 'replace(All)?', where: {MATCH: '&lt;|&#\d+;|/\[[^\]]*<[^\]]*\]/g'}}
    - fact: input.numeric
