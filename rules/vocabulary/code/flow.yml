# How a function answers a request, hands it on or gives up, as programs in any language spell it.
facts:
  request.passed:
    - {call: '^(next|done)|opts\.next', where: {ARGS: '^\((|\{[\s\S]*|c|ctx|w, r.*)\)$'}}
    - call: 'ServeHTTP|(c|ctx)\.Next|call_next|get_response|NextResponse\.next|super\(\)\.dispatch'
    - {call: '^(handler|view\w*|fn|func|f|h|inner|wrapped|original\w*)', where: {ARGS: '\*\w|\.\.\.args|^\(\s*(req|request|w|environ|c|ctx)\b'}}
    - {call: '^resolve', where: {ARGS: '^\(event\b'}}

  response.sent:
    - call: '(res|reply|response|c|ctx|NextResponse|w)\.([\w()]+\.)*(status|sendStatus|code|json|send\w*|text|end|redirect|render|WriteHeader|Abort\w*|String)'
    - call: '\w*(Response|Redirect)\w*|redirect|jsonify|render\w*|http\.(Error|NotFound)|(write|respond|send)_?\w*(error|json)|\w*unauthori[sz]ed\w*|\w*forbidden\w*'
    - {call: '^(next|done)', where: {ARGS: 'err|new |fail|denied|auth'}}
    - fact: request.refused

  request.refused:
    - {name: '40[13]|\w*(Unauthori[sz]ed|Unauthenticated|Forbidden|PermissionDenied|NotAuthenticated)\w*|HTTP_40[13]\w*', unless: {api.described: around}}
    - {string: '^(unauthori[sz]ed|forbidden|not authenticated)', unless: {api.described: around}}
    - {call: redirect, where: {ARGS: 'log_?-?in|sign_?-?in'}}

  api.described:
    - call: '@Api\w+|@extend_schema|@swagger_auto_schema'
    - set: responses

  flow.ended:
    - call: '^(abort|panic|notFound|forbidden|unauthorized|exit)|flask\.abort|(sys|os|process)\.exit|log\.Fatal\w*|ctx\.throw'
    - {call: '^(redirect|permanentRedirect)', paths: ["*.ts", "*.tsx", "*.js", "*.jsx"]}
    - call: 'sveltejs\.kit\.(error|redirect)|ctx\.assert'

  log.written:
    - call: '(_?log|_?logger|logging|console|slog|logrus|zap|log\.\w+\(\))\.\w+|^print|fmt\.Print\w*|warnings\.warn'

  # What cannot be taken back: a check must come before it.
  deed.done:
    - {fact: data.written, where_not: {ARGS: '=>\s*\{|\bfunc(tion)?\s*\('}}
    - {call: '(res|reply)\.(json|send|render|sendFile|download)', where_not: {CONDITION: '.'}}

  # What may be a deed, where its result is thrown away.
  deed.possible:
    - call: '.*'
      where_not:
        NAME: |
          ^@|valid|check|assert|verif|ensure|require|authori[sz]e|authenticate|parse|decode|unmarshal|bind|scan|limit|throttl|
          (\b|_)log|console|print|trace|metric|span|header|cors|(^|\.)(set|add|append|push|write|update|copy|close)$

  sql.written:
    - string: '\b(select\b.*\bfrom|insert\s+into|update\s+\S+\s+set|delete\s+from|where\s+[\w."]+\s*([=<>]|i?like|in\b)|order\s+by|drop\s+table)'
    - string: '^\s*(select|update|insert|delete|where)(\s|$)'
