# Who is calling and what is theirs, as programs in any language spell it.
facts:
  # What a program does to turn strangers away, whatever it calls that.
  caller.tested:
    # The caller is missing, or is not who is needed.
    - test: &fails '(^|[(|&\s])(!|not\s)|!=|==\s*(None|null|nil|undefined|""|false)|is None'
      where: {THEN: '.'}
      where_not: &not-a-refusal
        MATCH: '^[^|]*(&&|\sand\s)|^\(?\s*[\w.?]+\s*(!==?|is not)\s*(None|null|undefined)\s*\)?$'
        THEN: '^\{?\s*(return\s+)?(await\s+)?next\(\)'
      if: {caller.known: value}
    - test: '^\(?\s*((!|not\s)\s*(await )?[\w.?]+(\([^()]*\))?|[\w.]+\s*(===?|is)\s*(None|null|nil|undefined)|err != nil)\s*(\)?$|\|\||or\s)'
      where: {THEN: '\b401\b|_401_|unauth|not_? ?authenticated|redirect\w*\(.*(log|sign)_?-?in|credentials_?exception'}
      if: {caller.proved: sources}
      unless: {credential.read: value}
    - {test: *fails, where: {THEN: &denial '\b40[13]\b|_40[13]_|unauth|forbidden|denied|not_?authenticated|log_?-?in|sign_?-?in'}, if: {caller.proved: sources}, unless: {credential.read: value}, guess: true}
    - {test: '^\(?\s*(await )?[\w.]+(\([^()]*\))?\s*\)?$', where: {THEN: '.'}, where_not: *not-a-refusal, if: {caller.missing: value}}
    - {test: 'is_anonymous', where_not: {MATCH: *fails}, where: {THEN: *denial}}
    # The request goes on only for a caller who is there.
    - {test: '.', where: {THEN: '^\{?\s*(return\s+)?(await\s+)?next\(\)|\.ServeHTTP\(|\.Next\(\)|return \w+\(\*'}, where_not: {MATCH: *fails}, if: {caller.known: value}}
    - {test: '.', where: {ELSE: *denial}, where_not: {MATCH: *fails}, if: {caller.known: value}}
    - {fact: caller.known, where: {FUNCTION: 'canActivate$|has_permission$|test_func$|get_queryset$'}, tested: true}
    - fact: credential.compared
    - fact: jwt.verified
    - {fact: data.touched, tested: true, if: {credential.read: chain, request.refused: callers}}
    # These may be checks.
    - {test: '.', where: {THEN: '\b401\b|_401_|unauthori[sz]ed|unauthenticated'}, unless: {request.input: value}, guess: true}
    - {test: *fails, where: {MATCH: 'user|auth|admin|role|perm|allow|sess|access|owner|member|staff|scope', THEN: *denial}, unless: {request.input: value}, guess: true}
    - {test: '(&&|\band)\s.*(!=|\bnot\b|!\w)', where: {THEN: *denial}, if: {caller.proved: sources}, guess: true}
    - {call: '\w*(valid|verif|check|authentic|lookup|resolve)\w*', tested: true, if: {credential.read: chain}, guess: true}

  auth.checked:
    - {fact: caller.tested, where_not: {FUNCTION: 'csrf|xsrf|cors|limit|throttl', FILE: 'csrf|cors|limit|throttl'}}
    - uses: |
        (_?(require[sd]?|ensure|assert|must|with|check|verify|need|validate)_?\w*(auth|authed|authenticat\w+|authori[sz]\w+|login|logged_?in|
        signed_?in|admin|staff|superuser|roles?|permissions?|scopes?|api_?key|bearer\w*|jwt|access)(_?(user|token|middleware|api))?|
        (require[sd]?|ensure|must|with|verify|check)_?(\w*user|session|token|member\w*|owner|org\w*|workspace)|
        \w*(login|auth|admin|staff|member|permissions?|roles?|token|jwt|key|superuser)_?(required|only)\w*|
        authenticated?(_?(token|jwt|user|request|api_?key|admin))?|authori[sz]e\w*|protect(ed)?|
        (jwt|basic|bearer|token|key|session|api_?key|admin|user)_?auth\w*|auth_?(n|z|mw|middleware|guard|check|handler)|\w*authenticator|
        \w*auth[nz]?\.(required|middleware|guard|wrap|check))$
      where_not: {NAME: 'optional|csrf', ARGS: 'optional\s*[=:]\s*true'}
      guess: true
    - {uses: '(is_?(authed|authenticated|authori[sz]ed|logged_?in|signed_?in|admin|staff|superuser)|has_?(perm|role)\w*|can)$', tested: true, guess: true}
    - {uses: 'auth$', where_not: {ARGS: '^\(\)$', NAME: '^(req|request|ctx)\.'}, guess: true}

  caller.known:
    - uses: '(req|request|ctx|context|g|locals|state)\.(user|auth|account|user_?id|isAuthenticated)|(ctx|context|locals)\.session'
    - uses: 'session\.(\w*(user|account|admin|logged|authenticated)\w*|uid)'
    - uses: '(get_?|must_?)?(current|session|authed|authenticated|logged_?in)_?(user|account|member|tenant|org|admin)\w*|get_jwt_identity'
    - {call: '^auth|get(Server)?(Auth)?Session|get(Auth|Token|User)|\w*(user|claims|account)\w*From(\w*(Context|Ctx|Request))?', where_not: {ARGS: '\bid\b|Id\b|email'}}
    - call: '(require|ensure|must)_?\w*(user|auth|session|admin|login)\w*|authenticate\w*'
    - {call: '(c|ctx|g|session)\.((Must)?Get\w*|Locals)|Context\(\)\.Value|ctx\.Value', where: {ARGS: 'user|account|claims|jwt|\bauth\b|tenant|uid|admin|logged|authenticated|principal'}}
    - text: '\bsession\[["'']\w*(user|account|admin|logged|authenticated|uid)\w*["'']\]|["'']\w*(user|uid|logged)\w*["''] (not )?in (request\.)?session'
    - {call: rpc, where: {ARGS: '^\(.(get_)?(current|my)_'}}
    - fact: jwt.verified

  auth.used:
    - {call: 'get(Server)?Session|(get|require)(Current)?User|require\w*(Auth|Session|Admin)|^auth|currentUser', keywords: [currentUser, getSession, requireUser, getCurrentUser, requireAuth, await auth(]}

  route.private:
    - {fact: route.unlisted, if: {data.touched: function}, unless: {route.public: function, password.checked: function}}

  action.private:
    - fact: action
      where_not: {FUNCTION: 'log_?(in|out)|sign_?(in|up|out)|regist|reset|forgot|verif|confirm|contact|subscribe|waitlist|newsletter|feedback|public|invit|token|locale|theme'}
      if: {data.written: function}

  route.unlisted:
    - fact: route
      where_not:
        PLACE: |
          log_?-?(in|out)(\b|_)|sign_?-?(in|up|out)|regist(er|ration)(\b|_)|(\b|_)(reset|forgot|recover|verify|verification|confirm|activate|magic)(\b|_)|
          (?-i:(reset|forgot|verify|confirm)[A-Z]|Log(in|out)|Health)|callback|oauth|\bsso|\bauth\b|invit\w*/[:<{\[]|accept|(\b|_)token(\b|_)|
          \bhealth(z|_?-?check)?\b|\b(ready|live)(z|ness)?\b|\bping\b|\bversion\b|\bmetrics\b|robots|sitemap|manifest|favicon|well-known|openapi|\bdocs\b|
          \bstatic\b|/assets/[*:<{]|\bfeed\b|\brss|(\b|_)(public|shared?|embed|guest|contact|(un)?subscribe|waitlist|newsletter|setup|about|pricing|landing)(\b|_)|
          hook|\bhome\b|\bog\b|\sindex$

  route.public:
    - name: 'is_?(published|public)|published(_?at)?'
    - string: '\b(is_)?(published|public)\b'

  # Middleware that no vocabulary knows, and that cannot be read, may be the check.
  wrapper.unknown:
    - call: '@[\w.]+'
      guess: true
      unless: {auth.checked: match, decorator.inert: match}
      where_not:
        NAME: |
          \.(route|api_route|get|post|put|patch|delete|websocket|limit|cached|exempt)$|cache|csrf|limit|throttl|schema|atomic|
          ^@(require_(GET|POST|safe|http_methods)|api_view|action|wraps|Get|Post|Put|Patch|Delete|All|Body|Param|Query|Req|Res|Headers?|HttpCode|Api\w+|Upload\w+|Use\w+)$

  data.touched:
    - fact: data.written
    - call: 'objects\.\w+|query\.\w+|get_(object_)?or_404|find(Many|One|First|Unique|All|By\w+|\w*OrThrow)|select|exists|scalars?|execute|Query(Row)?(Context)?'
    - call: '(\w*(db|prisma|pool|knex|store|storage|repo|repository|service|svc|queries|models?|crud|dao)s?)(\(\))?\.[\w.()]+'
    - call: '\w+\.(list|find|get|fetch|load|export|search|all)\w*'
      where_not: {RECEIVER: '^(req|request|res|c|r|w|os|app|router|api|bp|time|Date|Object|config|settings)$|params|headers?|args|cookies|environ|Query\(\)|^@', NAME: '^@|\.get$'}
    - {string: '^\s*select\b.*\bfrom\b'}

  data.written:
    - call: '[\w()]+\.(create|insert|insert\(\)\.values|upsert|update|delete|destroy|remove|save|commit|Exec|cancel|refund|approve|archive|purge)\w*'
      where_not: {RECEIVER: '^(app|api|bp|r|mux|res|crypto|z|Object|URL|h|mac)$|^Route\b|router|cookie|header|params|hash|hmac|cache|^@', NAME: '^@|createH(ash|mac)|Client$'}
    - {string: '^\s*(insert\s+into|update\s+\S+\s+set|delete\s+from)\b'}

  object.requested:
    - {fact: object.fetched, where_not: {PLACE: 'reset|verif|confirm|activat'}, if: {handler: body, request.input: value}}
    - fact: object.served

  object.private:
    - {fact: object.requested, if: {owner.scoped: file}}
    - {fact: object.requested, where: {MODEL: '.'}, if: {model.owned: application}, same: MODEL}

  object.fetched:
    - call: '(?P<MODEL>\w+)\.(query\.)?(find(Unique|First|One|By(Id|Pk))\w*|(get|delete|remove|update)_?By_?Id|get_or_404|update(One)?|delete(One)?|remove|destroy|get|find)'
      capture: {VALUE: 1}
      where: {VALUE: '(\b|_)(id|pk)\b|(?-i:[a-z]I[dD])\b'}
      where_not: {MODEL: '^(db|session|args|form|params|searchParams|headers|(?-i:GET|POST)|data|body|json|objects|cache|redis|c|r|app|router|api|bp|kwargs|formData|query_params)$', NAME: '^@', VALUE: '^["''`]|=>'}
    - {call: '(db|session)\.get', capture: {MODEL: 1, VALUE: 2}, where: {VALUE: 'id\b'}, where_not: {MODEL: '["''`]'}}
    - call: '(\w*(store|storage|repo|repository|service|svc|queries|db|crud|models?)|(?-i:[A-Z]?[a-z]+s))\.(get|find|load|update|delete|remove|cancel)_?(?P<MODEL>\w*?)(_?by_?id)?'
      where: {ARGS: '([^.\w]|(params|body|input|query|dto|data|args|payload)\.|_)id\b|([^.\w]|(params|body|input|query|dto|data|args|payload)\.)(?-i:\w*[a-z]I[dD])\b'}
      where_not: {RECEIVER: 'params$|headers$|args$|cookies$|^(os|strings|requests)$', ARGS: '^\(["''`]'}
    - call: 'query\w*|exec\w*|get|run|prepare\(\)\.\w+'
      where_not: {ARGS: '^\(\s*["''`]/'}
      where: {MATCH: '\bwhere\s+(\w+\.)?id\s*=\s*[?$%:]\w*\s*(returning[^"''`]*|limit 1)?["''`]'}
    - {call: 'where|filter|filter_by', where: {ARGS: '^\(\s*(eq\(\w+\.id,[^,]*\)|\w+\.id\s*==[^,]*|id=[^,]*|"id = \?",[^,]*)\)$'}}
    - {call: 'db\.(First|Take|Delete)', capture: {VALUE: last}, where: {VALUE: 'id\b'}}

  # A lookup that only the caller's own records can satisfy.
  owner.used:
    - {fact: lookup.personal, where: &names-the-caller {MATCH: 'user|owner|tenant|org|team|account|workspace|author|customer|member|creat(or|ed_?by)|\bme\b|\buid\b|\bsub\b'}, unless: {lookup.below-record: match}}
    - {fact: lookup.personal, guess: true}
    - {call: '(update|delete|remove)(One|Many)?|find(One)?AndUpdate', capture: {VALUE: 1}, where: {VALUE: '^\{'}, where_not: {ARGS: '\b(where|data)\s*:'}, if: {caller.known: sources}}
    - call: '.*'
      where: {MATCH: '\b(where|and)\s+(\w+\.)?"?(user|owner|tenant|org|organi[sz]ation|account|workspace|team|author|customer|created_?by)\w*"?\s*=\s*[?$%:@{]'}
      where_not: {ARGS: '=>|\bfunc(tion)?\s*\('}
    - {call: '.*\.(get|find|load|update|delete|remove|cancel)\w*', where_not: {NAME: '^@|^(req|request|res|c|r|router|app)\.', ARGS: '=>|^\(\s*\{[\s\S]*\b(where|data)\s*:'}, if: {caller.known: chain}, guess: true}
    - {call: '\w*(tenant|scoped|user_?db)\w*\..*', guess: true}
    - {fact: data.touched, where: *names-the-caller, where_not: {ARGS: '\bdata\s*:|=>', NAME: 'create|insert|audit|log|^@'}, if: {caller.known: chain}, guess: true}

  lookup.personal:
    - {set: where, if: {caller.known: sources}}
    - call: '(filter|filter_by|where|andWhere|eq|match|exists|count(Documents)?|find(One|First|Unique|Many|All|By\w+)?(OrThrow|OrFail)?|(objects|query|user\.\w+)\.a?get)|get_(object_)?or_404'
      where_not: {ARGS: '^\(\s*\{[\s\S]*\b(where|data)\s*:|=>|^\(\)$', NAME: '^@|service|repo|store|svc|AndUpdate|^this\.\w+\.\w+$'}
      if: {caller.known: chain}

  # The caller's own likes of a post do not make the post theirs.
  lookup.below-record:
    - text: '[@$]\w+(->|\.)\w+(\(\))?\s*(->|\.)(where|find_by|find_or_\w+|exists\?)\(.?user'
    - call: '^(?P<RECORD>(?-i:[a-z])\w*)\.(?P<RELATION>\w+(s|_set))\.(filter(_by)?|get|where|exists|some|includes|has|find)'
      where_not:
        RECORD: '^(self|this|db|prisma|tx|ctx|req|request|models?|schema)$|user|^me$'
        RELATION: 'objects|user|member|owner|author|admin|editor|manager|collaborator|participant|assignee|viewer|permission|role|grant|share|acl'
        MATCH: '[({,]\s*(_?id|pk)\s*[=:]'

  owner.compared:
    - test: '!=|not in|is not|!\s*[\w.?()]+\.(includes|equals)'
      where: &names-an-owner {MATCH: '^[^&|]*(id\b|user|owner|tenant|org|account|workspace|team|member|author|customer|creat|sub\b)[^&|]*$'}
      where_not: {MATCH: &no-owner '([!=]==?|is( not)?)\s*(None|null|nil|undefined|true|false|["''\d])|typeof|\s(and|or)\s|version|status|active'}
      if: {caller.known: sources}
      unless: {lookup.below-record: match}
    # `if (id === user.id) return 400` keeps a caller from their own record, and from no other.
    - test: '[^!=]==|\bin\b'
      where: *names-an-owner
      where_not: {MATCH: *no-owner, THEN: '^\{?[^{}]*(\b4\d\d\b|throw|raise|BadRequest|error|abort)'}
      if: {caller.known: sources}
      unless: {lookup.below-record: around}
    - call: 'check_object_permissions|throwUnlessCan'
    - {call: 'equals|includes|some|has|Contains|has_perm', tested: true, where: {MATCH: 'user|owner|member|author'}, if: {caller.known: chain}, unless: {lookup.below-record: match}}
    - {fact: lookup.below-record, tested: true, if: {caller.known: chain}, guess: true}
    - call: '_?(can\w*|may\w*|owns\w*|is_?(owner|member)\w*|has_?(\w*access|perm|role)\w*|authori[sz]e\w*|(check|assert|require|ensure|verify)\w*(access|owner|perm|member|mine)\w*)'
      where_not: {NAME: 'cancel|canonical|access_?token'}
      guess: true

  role.required:
    - test: *fails
      where: {MATCH: 'admin|staff|superuser|\broles?\b|permission', THEN: '.'}
      where_not: *not-a-refusal
      if: {caller.known: sources}
    - {test: 'admin|staff|superuser|\broles?\b', where: {THEN: 'next\(\)|\.ServeHTTP\(|\.Next\(\)'}, where_not: {MATCH: *fails}, if: {caller.known: sources}}
    - uses: |
        (\w*(admin|staff|superuser|permissions?|roles?|policy|policies|owner\w*|member\w*)_?(required|only|guard|procedure)\w*|
        (require|ensure|check|with|must)_?\w*(admin|staff|superuser|permissions?|roles?|owner\w*|member\w*|access)\w*|Roles|\w*current_\w*(admin|superuser)\w*)$
      guess: true
    - {uses: '(is|has)_?\w*(admin|staff|superuser|permissions?|roles?|owner\w*|member\w*)\w*$', tested: true, guess: true}

  model.owned:
    - call: '(?P<MODEL>\w+)\.(objects\.|query\.)?(find\w*|filter\w*|update\w*|delete\w*|list\w*|get)'
      where: {ARGS: '\b(user|owner|tenant|org|organi[sz]ation|account|workspace|team|customer)(_?id)?\s*[:=]'}
      where_not: {MODEL: '^(objects|query|db|session|user)$'}
    - text: '\b(?P<MODEL>(?-i:[A-Z])\w+)\.(user|owner|tenant|org|account)_id\s*=='

  owner.scoped:
    - call: '.*'
      where: {ARGS: '\b(user|owner|tenant|org|organi[sz]ation|account|workspace|team|author|customer|created_?by)(_?id)?\s*([:=]|["''],|,\s*\w+[.)])|[(,]\s*(req\.user|current_user|user|claims|session\.user)\.\w*id\b|[(,{]\s*(user|owner|tenant|org)_?id\s*[,)}]'}
      where_not: {NAME: '^@|log|print|render|audit|json$|sign|encode|stripe|checkout', ARGS: '=>|\bfunc(tion)?\b'}

  route.administers:
    - {fact: route, where: {PLACE: 'admin|internal|staff|backoffice'}, if: {auth.checked: application}}

  route.catalogue:
    - {fact: route, where: {FUNCTION: '(\b|_)(get|list)?(tiers?|plans?|prices|products?|catalog(ue)?|categor(y|ies)|tags?|posts?|articles?|blog|news|faqs?|countries|currencies|languages|locales|providers|features|flags|config|info|search|manifest|changelog|leaderboard|locations?|hours|menus?|rates|recipes?|pages?|stats)(\b|_)'}, unless: {route.writes: match}}

  action.only-creates:
    - {fact: action.private, unless: {data.altered: function}}

  data.altered:
    - {fact: data.written, where_not: {METHOD: '^(create|insert|values|commit)', MATCH: '^\s*insert'}}

  caller.proved:
    - fact: caller.known
    - fact: credential.read

  credential.read:
    - fact: cookie.read
    - call: '(headers?(\(\))?|req|request|META|args|searchParams|query_params|Query\(\))\.(get|header|query)|GetHeader'
      where: {ARGS: '^\(\s*["''][\w-]*(authorization|key|token|secret|passw|session|auth)|^\([\w.]*(header|key|token)\w*\)'}
      where_not: {ARGS: 'csrf|xsrf|idempotency|page'}
    - text: '\b(headers?|META|query)(\?\.)?(\[["'']|\??\.)[\w-]*(authorization|api[-_]?key|token|secret|passw|admin[-_]key)[\w-]*'
    - {uses: '(req|request)\.(headers$|authorization|cookies$)|r\.BasicAuth'}

  credential.compared:
    - {call: 'compare_digest|constant_time_compare|timingSafeEqual|hmac\.Equal|ConstantTimeCompare', tested: true, if: {credential.read: chain}}
    - test: '[!=]==?|\bin\b'
      where: {MATCH: '^\(?[^&|]*([!=]==?|\bin\b)\s*([a-z_(]|`|f["'']|"Bearer " ?\+)[^&|]*$'}
      where_not: {MATCH: '([!=]==?)\s*(None|null|nil|undefined|true|false)\b|\blen\(|\.length|typeof|csrf|xsrf|state'}
      if: {credential.read: value}

  route.guarded:
    - {fact: route, if: {auth.checked: guards}, quote: auth.checked}

  # The record may be shared on purpose, or be reached through another that is checked.
  object.shared:
    - {fact: object.requested, where: {PLACE: 'admin|staff|internal'}}
    - {fact: object.requested, where: {ARGS: '[(,]\s*(auth|user|current_?user|session|actor|caller|principal)\s*[,)]'}}
    - {fact: object.requested, where: {ARGS: '(tenant|org|organi[sz]ation|workspace|team|project|account|user|owner)_?id\b.*,|,.*(tenant|org|organi[sz]ation|workspace|team|project|account|user|owner)_?id\b'}}

  caller.missing:
    - {text: '(!|\bnot\s+)[\w.?]+', if: {caller.known: value}}
    - {test: *fails, where_not: *not-a-refusal, if: {caller.known: value}}

  # A code that people type is short, and here it is all that is asked for.
  secret.guessed:
    - {fact: code.looked-up, if: {handler: body, request.input: sources}, where: {PLACE: 'verif|redeem|exchange|pair|join|claim|activat|confirm'}}

  code.looked-up:
    - {call: '.*', where: {ARGS: '\bwhere\s+(\w+\.)?(\w+_)?(code|pin|otp)\s*=\s*[?$%:]'}, where_not: {ARGS: '=>|\b(update|delete)\b'}}
    - {call: '\w+\.(find|get|filter|where)\w*', where: {ARGS: '^\(\s*(\{\s*(where:\s*\{\s*)?|eq\(\w+\.)?((invite|join|pairing|access|login|auth|short|user|verification)_?)?(code|pin|otp)\s*[:=,})]'}}

  cookie.authenticates:
    - set: 'request\.session\.\w+'
---
name: callers-in-go
languages: [go]
facts:
  # What stands between a route's path and its handler.
  wrapper.unknown:
    - {fact: route, where: {ARGS: '^\("[^"]*",\s*[\w.]+(\(([^()]|\([^()]*\))*\))?,\s*\w'}, where_not: {ARGS: '^[^,]*,[^,]*(limit|throttl|valid|cors|cache|logg)[^,]*,[^,]*$'}}
