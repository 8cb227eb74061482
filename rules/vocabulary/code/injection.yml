# Where what a request sends becomes a query, a command, a record's fields or a trusted origin.
facts:
  query.sent:
    - call: 'execute\w*|exec|query|raw|\$(query|execute)RawUnsafe|unsafe|prepare|all|get|run|fetch(row|val|_all|_one)?|read_sql\w*|Query(Row)?x?|Select'
      capture: {VALUE: 1|sql|query}
      where: {ARGS: '^\(', RECEIVER: 'db|database|cur|conn|pool|client|session|engine|prisma|tx|knex|sequelize|sql|objects|manager|source|runner|pd$|pg|^c$'}
      where_not: {VALUE: '^\{|^["''`]/'}
      if: {sql.written: value}
    - {call: 'execute(many|script|_sql|Query)?|exec_driver_sql|query(_df)?|fetch(row|val|_all|_one)|prepare|Raw|NamedQuery', capture: {VALUE: 1|sql|query}, where: {ARGS: '^\('}, where_not: {VALUE: '^["''`]/'}, if: {sql.complete: value}}
    - {call: '(db|tx)\.(Select|Get)', capture: {VALUE: 2}, where: {ARGS: '^\(&'}, if: {sql.written: value}}
    - {call: '(Select|Get)Context', capture: {VALUE: 3}, if: {sql.written: value}}
    - {call: 'Order|OrderBy|Group', capture: {VALUE: 1}, where_not: {VALUE: '^clause\.|^\w+\.(Asc|Desc|By\w+)\('}, paths: ["*.go"], keywords: [gorm, squirrel, .Find(]}
    - {call: '(add)?OrderBy', capture: {VALUE: 1}, where: {VALUE: '^[`\w]'}, paths: ["*.ts", "*.js"], keywords: [createQueryBuilder]}
    - {call: 'objects\.(\w+\(\)\.)*extra|literal_column'}
    - {call: 'select\(\)\.(\w+\(\)\.)*or_?', capture: {VALUE: 1}, where: {VALUE: '\.(i?like|eq)\.'}, if: {database.privileged: function}}
    - set: '\$where'
    - {call: '(Query(Row)?x?|Exec)Context', capture: {VALUE: 2}, if: {sql.written: value}}
    - {call: '(pool|conn|tx|db)\.(Query(Row)?|Exec)', capture: {VALUE: 2}, where: {ARGS: '^\((ctx|\w+\.Context)'}, if: {sql.written: value}}
    - {call: 'RawSQL|\w*(where|orderBy|select|having|join|groupBy)Raw|(sql|knex|sequelize|Prisma)\.(raw|literal)|sqlalchemy\.(sql\.)?text', capture: {VALUE: 1}, where: {ARGS: '^\('}}
    - {call: '(and|or)?Where|Order|Having', capture: {VALUE: 1}, where: {VALUE: '^(`[^`]*\$\{|"[^"]*"\s*\+|fmt\.Sprintf)'}}

  sql.complete:
    - {fact: sql.written, where: {MATCH: '\b(from|into|set|order\s+by)\b'}}

  command.run:
    - {call: 'os\.(system|popen)|subprocess\.get(status)?output|create_subprocess_shell|exec_command', capture: {VALUE: 1|cmd|command}}
    - {call: 'subprocess\.\w+', capture: {VALUE: 1|args}, where: {ARGS: 'shell\s*=\s*True'}}
    - {call: 'child_process\.exec(Sync)?|^exec(Sync|Async|Promise)|shell(js)?\.exec|execaCommand(Sync)?', capture: {VALUE: 1}}
    - {call: '^(eval|exec)|^Function|vm\.runIn\w+', capture: {VALUE: 1}}
    - {call: 'spawn(Sync)?|execFile(Sync)?|execa', where: {ARGS: 'shell:\s*true'}}
    - {call: 'exec\.Command(Context)?|subprocess\.\w+|spawn(Sync)?|execFile(Sync)?', where: {ARGS: '["''](/bin/)?(ba|z)?sh["''],\s*\[?["'']-[le]*c["''],\s*([^"''\s]|["''][^"'']*["'']\s*\+)'}}
    - {call: '^(run|sh|shell|exec\w+|\w+Exec)', capture: {VALUE: 1}, where_not: {NAME: 'file'}, if: {shell.wrapped: file}, keywords: [promisify]}

  shell.wrapped:
    - {call: promisify, where: {ARGS: '\bexec\)'}}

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
    - {call: 'find\w*AndUpdate|update_?(One|Many)|find_one_and_update'}

  fields.chosen:
    - {test: '\bin\b|includes|\.has\(', if: {request.body: sources}}
    - {call: '\w*(validat|schema|sanitiz|celebrate)\w*(\.\w+)?', where_not: {NAME: '(?-i)(^|\.)Schema$'}, unless: {body.left-whole: match}, guess: true}
    - {call: '(safe)?parse(Async)?|validate\w*|load', where: {RECEIVER: '.'}, where_not: {RECEIVER: '^JSON$'}, unless: {body.left-whole: match}, if: {request.body: chain}, guess: true}
    - {set: schema, if: {schema.closed: sources}}

  schema.closed:
    - {set: additionalProperties, where: {VALUE: '^false$'}}
    - {call: 'z\.\w*object', guess: true}

  cors.open:
    - {call: 'cors|enableCors|register', where: {ARGS: '(?s)\borigin:\s*(true|["'']\*["'']|/\.\*/|\(?(\w+)\)?\s*=>\s*(origin|o)\b\s*[,}|?])'}, if: {cors.credentials: match}}
    - {set: origin, if: {cors.configured: around, cors.credentials: block, origin.unanchored: value}}
    - {call: 'cors|enableCors', where: {ARGS: '\(null,\s*(true|origin)\)'}, where_not: {ARGS: '\bif\b|\?|includes'}, if: {cors.credentials: match}}
    - {set: 'allow_origins|allow_origin_regex|Allow(ed)?Origins', where: {VALUE: '^(\[\]string\{|\[|r)?["''](\*|\.[*+]|https\??://(\*|\.[*+]))["'']'}, if: {cors.credentials: block}}
    - {set: 'allow_?origins|allow_origin_regex|Allow(ed)?Origins|origins?|CORS_ALLOWED_ORIGIN_REGEXES', where: {VALUE: '^[\[(]?\s*(r["'']|\w)'}, where_not: {VALUE: 'env|\('}, if: {cors.credentials: file, origin.any: value}}
    - {set: 'AllowOriginFunc', where: {VALUE: '\{\s*return true\s*\}'}, if: {cors.credentials: block}}
    - {call: '(?-i:CORS)|@cross_origin', where_not: {ARGS: 'origins["'']?\s*[=:]\s*\[?\s*([^"''\s\[]|["''][^*])'}, if: {cors.credentials: match}}
    - {set: 'CORS_(ALLOW_ALL_ORIGINS|ORIGIN_ALLOW_ALL)', where: {VALUE: '^True$'}, if: {cors.credentials: file}}
    - {fact: origin.echoed, if: {cors.credentials: body, request.input: value}}
    - {fact: origin.loosely-matched, if: {cors.credentials: file}}

  origin.any:
    - string: '^\^?(https?\??://)?(\.[*+]|\*)\$?$'
    - string: '^\^?https?\??://\.[*+](\\?\.)?(vercel\\?\.app|netlify\\?\.app|herokuapp|github\\?\.io)|^\^?https?\??://\.[*+][a-z]'

  cors.configured:
    - call: 'cors|enableCors|register'

  # An expression that does not end in `$` also admits `example.com.attacker.net`.
  origin.unanchored:
    - {string: '\\\.[a-z]{2,}$'}
    - {string: '^[^^.\\]*[\w-]\\\.[a-z]{2,}\$$'}
    - {string: '\.[*+][a-z][\w-]*\\\.[a-z]{2,}\$$'}

  # `evil-example.com` ends in `example.com`, and `https://example.com.evil.net` starts with it.
  origin.loosely-matched:
    - {call: 'ends_?with\??|HasSuffix|str_ends_with', where: {MATCH: '^[^"'']*(origin|\bo\b|host)', ARGS: '["''][\w-]+\.[a-z]+["'']\)$'}}
    - {call: 'starts?_?with\??|HasPrefix|str_starts_with', where: {MATCH: '^[^"'']*origin', ARGS: '["'']https://[\w.-]+["'']\)$'}}
    - {call: '\w*origin\.(includes|include\?|contains)|strings\.Contains|str_contains', where: {MATCH: '^[^"'']*origin', ARGS: '["''][\w:/.-]+\.[a-z]+["'']\)$'}}

  origin.echoed:
    - {call: 'set|setHeader|addHeader|withHeader|header|append|add', capture: {VALUE: 2}, where: {ARGS: '^\(\s*.Access-Control-Allow-Origin'}}
    - set: Access-Control-Allow-Origin

  cors.credentials:
    - {set: '(CORS_)?(allow_?|supports_)?credentials|Access-Control-Allow-Credentials', where: {VALUE: 'true'}}
    - {call: 'set|setHeader|addHeader|withHeader|header|append|add', where: {ARGS: 'Access-Control-Allow-Credentials.*true'}}

  origin.listed:
    - {fact: host.compared, unless: {origin.loosely-matched: match}}
    - fact: input.restricted
    - {test: '\borigin\b', where: {MATCH: '[!=]==?\s*[^\s"=nu]|\bin\b|\['}}
    - {call: '\w*(allow|valid|trust)\w*origin\w*|\w*origin\w*allowed', unless: {cors.open: match}, guess: true}

  development.only:
    - {fact: cors.open, where: {CONDITION: 'debug|dev|node_env|local'}}
    - {fact: cors.open, where: {FILE: '(\b|_)(dev|development|local|mock)(\b|_)'}}

  html.built:
    - {call: '(res|reply|res\.status\(\))\.(send|write|end)|c\.html|^Response|HTMLResponse|HttpResponse|make_response|web\.Response', capture: {VALUE: 1|content|text}, if: {html.written: value}}
    - {call: 'mark_safe|Markup|template\.HTML', capture: {VALUE: 1}}
    - {call: 'fmt\.Fprint\w*|io\.WriteString', where: {ARGS: '^\(w,'}, if: {html.written: value}}
    - {call: '^w\.Write', if: {html.written: value}}
    - {set: 'html|html_?(body|content|message)', if: {html.written: value, mail.sent: callers}}
    - {set: 'ctx\.body', if: {html.written: value}}
    - {call: '(c|ctx)\.(SendString|Data|HTMLBlob)|reply\.(\w+\(\)\.)+send', capture: {VALUE: last}, if: {html.written: value}}

  html.written:
    - string: '</?(html|body|div|p|a|h[1-6]|span|td|li|script|title|b|strong|pre|input|br)[ />]'

  html.escaped:
    - {call: 'replace(All)?', where: {MATCH: '&lt;|&#\d+;|/\[[^\]]*<[^\]]*\]/g'}}
    - fact: input.numeric

  field.not-text:
    - {uses: '\w+\.\w*(id|count|size|limit|offset|page|year|width|height|amount|quality|type|status|kind|direction|date)$', where_not: {NAME: '(?-i)^[@A-Z]'}}

  redirect.sent:
    - {set: '(?-i:Location)|headers\.location', where_not: {NAME: '^\w+\.Location$'}, if: {redirect.answered: body}}
    - {set: 'location', if: {redirect.answered: around}}
    - {call: 'set|setHeader|addHeader|withHeader|header|append|add', capture: {VALUE: 2}, where: {ARGS: '^\(\s*["'']Location["'']'}, if: {redirect.answered: body}}

  redirect.answered:
    - name: '30[12378]|\w*(SeeOther|StatusFound|Redirect|HTTP_30\d)\w*|(?-i:FOUND|SEE_OTHER)'
    - {call: 'Response|writeHead', where: {ARGS: '\b30[12378]\b'}}

  template.compiled:
    - {call: 'render_template_string|jinja2\.Template|\w*env\w*\.from_string|mako\.template\.Template|(ejs|pug|Handlebars|nunjucks|lodash|_)\.(compile|template|renderString)|(ejs|pug)\.render', capture: {VALUE: 1|source}, unless: {template.sandboxed: file}}

  template.sandboxed:
    - name: '\w*SandboxedEnvironment'

  object.revived:
    - {call: '(c?pickle|dill|marshal|joblib)\.loads?|jsonpickle\.decode|yaml\.(unsafe_load|full_load)|read_pickle|serialize\.unserialize', capture: {VALUE: 1}}
    - {call: 'yaml\.load(_all)?', capture: {VALUE: 1}, where: {ARGS: ',\s*(Loader\s*=\s*)?(yaml\.)?C?(Unsafe)?Loader\s*,?\s*\)'}}
    - {call: '(torch|np|numpy)\.load', capture: {VALUE: 1}, where: {ARGS: 'weights_only\s*=\s*False|allow_pickle\s*=\s*True'}}

  xml.expanded:
    - {set: 'resolve_entities|noent|load_dtd', where: {VALUE: '^true$'}}
    - {call: setFeature, where: {ARGS: 'feature_external_ges,\s*True'}}

  operator.accepted:
    - {set: '\w*(token|password|code|secret|api_?key|otp)', if: {document.sought: around}, keywords: [findOne, find_one]}
    - {fact: document.sought, where: {VALUE: '^(req|request|ctx\.request)\.(body|query)$'}}

  document.sought:
    - {call: 'findOne\w*|find_one\w*|find', capture: {VALUE: 1}, where_not: {ARGS: '\$eq|=>|\bwhere\b'}}

  input.made-text:
    - call: '^(String|str)|toString|trim|strip|toLowerCase|lower|(safe)?parse'
    - {call: '.*', where: {ARGS: '^`'}}

  input.typed:
    - {test: 'typeof|isinstance'}
    - {uses: '\w*(sanitize\w*|validat\w*|celebrate)$', guess: true}
    - {set: 'schema|sanitizeFilter', guess: true}

  input.structured:
    - uses: '(req|request)\.(body|json|get_json)|req\.query'

  caller.administers:
    - {fact: role.required, where: {MATCH: 'admin|staff|superuser|manage_options'}}

  webhook.received:
    - {fact: route.writes, where: {PLACE: ' /(twilio|stripe|paddle|shopify|mailgun|sendgrid|postmark|telegram|whatsapp|slack)/(sms|voice|status|incoming|inbound|event|update|message)s?\b'}}
    - {fact: handler.written, if: {signature.read: body}, unless: {route: request, url.fetched: body}}
