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

  request.failed:
    - fact: request.refused
    - name: '4\d\d|HTTP_4\d\d\w*|\w*(BadRequest|TooManyRequests|EntityTooLarge|PayloadTooLarge|Unprocessable)\w*'

  # Gin goes on to the next handler unless middleware aborts, whatever it has answered.
  request.halted:
    - {call: '(c|ctx)\.Abort\w*', paths: ["*.go"]}

  filter.unheeded:
    - {function: '\w+', where: {HEAD: '(\*gin\.Context\)|gin\.HandlerFunc) $', VALUE: '\.Next\(\)'}, keywords: [gin.]}

  api.described:
    - call: '@Api\w+|@extend_schema|@swagger_auto_schema'
    - set: responses

  flow.ended:
    - call: '^(abort|panic|exit)|flask\.abort|(sys|os|process)\.exit|log\.Fatal\w*|ctx\.throw'
    - {call: '^(redirect|permanentRedirect|notFound|forbidden|unauthorized)', paths: ["*.ts", "*.tsx", "*.js", "*.jsx"]}
    - call: 'sveltejs\.kit\.(error|redirect)|ctx\.assert'

  # Which way a check goes. These pass where they are true, equal or listed, or where an `amount.measured` is the smaller.
  answer.passes:
    - {fact: caller.tested, where: {THEN: '.', MATCH: '^\(?\s*(!|not\s)|!=|(==\s*|is )(None|null|nil|undefined|""|false)'}}
    - fact: credential.compared
    - fact: owner.compared
    - fact: role.required
    - test: '\brole\s*[!=]==?\s*["''](admin|staff)'
    - fact: signature.checked
    - fact: csrf.checked
    - fact: oauth.state-checked
    - fact: input.listed
    - fact: host.checked
    - fact: origin.listed
    - fact: redirect.checked
    - {fact: path.confined, where_not: {MATCH: '\.\.|\.Rel\(|\.relative\('}}
    - {fact: body.limited, where: {MATCH: '[<>]'}}
    - {fact: throttle.applied, where: {MATCH: '[^=-][<>]'}, where_not: {MATCH: 'lock|cool|until|now|time|remain|left'}}
    - {fact: age.checked, where: {MATCH: '[^=-][<>]'}, where_not: {MATCH: '[<>]=?\s*0\)?$'}, unless: {throttle.applied: match}}
    - {uses: '(is_?authenticated|IsInRole)$'}
    - {call: '(is)?(Before|After)', where: {MATCH: '^[\w.]*now\(\)(\.UTC\(\))?\.(is)?Before\([\w.()]*expir|expir[\w()]*\.(is)?After\([\w.]*now\(\)(\.UTC\(\))?\)$'}}
    - {call: 'starts_?with\??|HasPrefix', if: {caller.known: value}}
    - {uses: '(is_global|IsGlobalUnicast)$'}

  # These are true where a check fails.
  answer.fails:
    - fact: error.held
    - uses: '(errors\.New|fmt\.Errorf|(rsa|ecdsa)\.Verify(PKCS1v15|PSS))$'
    - uses: '(is_?anonymous|guest|denies|cannot\??|cant|isNot|tooManyAttempts|nil\?|blank\?|is_?null\w*|is_?(empty|blank)|empty\??|netloc|IsAbs)$'
    - uses: '(is_?(private|loopback|link_?local|site_?local|reserved)(Unicast|Address)?|(private|loopback|link_local)\?)$'
    - {call: 'includes?\??|\w*Contains', where: {ARGS: '["''`]\.\.["''`/]'}}
    - {call: '\w*starts?_?with\??|HasPrefix', where: {ARGS: '["''`](//|\.\.)'}}
    - {call: '(is)?(Before|After)', where: {MATCH: '^[\w.]*now\(\)(\.UTC\(\))?\.(is)?After\([\w.()]*expir|expir[\w()]*\.(is)?Before\([\w.]*now\(\)(\.UTC\(\))?\)$'}}
    - uses: '(?-i:\w+\.Host)$'

  error.held:
    - uses: '^(err|errors?|(?-i:[a-z]\w*Err(or)?|Err[A-Z]\w*))$'

  amount.measured:
    - {call: '(utc)?now|time\.(time|Since)|^time|^Date|currentTimeMillis', where_not: {MATCH: '^new Date\([^)]'}}
    - uses: '(DateTime\w*\.(Utc)?Now|Time(\.zone)?\.(now|current)|content_?length|size|byteLength)$'
    - {uses: '\w*(attempts|failures|tries|strikes|count|incr)$', where_not: {NAME: 'max|limit|allowed'}}

  # A check may be passed over under these.
  condition.harmless:
    - text: '\bmethod\b.*\b(Method)?OPTIONS\b'
    - {text: '\bmethod\b', if: {csrf.checked: body}}
    - text: 'env\w*\s*!==?\s*["'']test["'']'

  text.searched:
    - {call: '\w*(starts?|ends?)_?with\??|Has(Prefix|Suffix)|includes?\??|\w*contains|indexOf', where: {ARGS: '["''`][^.,)]'}}
    - text: '["''] (not )?in \w+\s*(:|and\b)'
    - uses: '(protocol|scheme)$'

  # What comes out is not the text that went in. A host is cut and tidied in order to be compared.
  value.altered:
    - call: 'basename|Base|secure_filename|GetFileName|replace(All)?|g?sub|str_replace|r?split|slice|substring|decodeURI(Component)?|unquote\w*|\w*Unescape|(raw)?urldecode'
      where_not: {NAME: 'host|netloc|addr|\bip\b', ARGS: '\\\\'}
      unless: {text.compared: around}
    - text: '\b\w+\[-?\d*:?\d+\]\.is\w+\('

  text.compared:
    - test: '^[^&|]*[!=]=[^&|]*$'

  # A lookup that gives nothing, and does not raise, where it finds nothing.
  result.optional:
    - call: 'filter(_by)?|where|first|exists\??|count|find(One|First|Unique|Many|All)?|find_by'
      where_not: {MATCH: '^[^(]*\.find\([^{]'}

  setting.read:
    - fact: config.read
    - uses: '(settings|config|flags|features)\.\w+'

  error.swallowed:
    - {call: 'catch', where_not: {ARGS: 'throw|reject|redirect|notFound'}}

  error.returned:
    - {call: 'ConstructEvent\w*|ValidatePayload|\w+\.Verify', paths: ["*.go"]}

  promise.made:
    - call: 'jwtVerify|\w+\.(verify|construct_?Event|Authorize)Async|verifyIdToken|subtle\.verify|\w*limit\w*\.consume'
      paths: ["*.js", "*.ts", "*.mjs", "*.cjs", "*.jsx", "*.tsx"]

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
