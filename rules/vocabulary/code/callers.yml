# Who is calling and what is theirs, as programs in any language spell it.
languages: [python, javascript, go]
facts:
  auth.checked:
    - name: |
        _?(require[sd]?|ensure|assert|must|with|check|verify|need|validate|is)_?\w*(auth|authed|authenticat\w+|authori[sz]\w+|login|logged_?in|
        signed_?in|admin|staff|superuser|roles?|permissions?|scopes?|api_?key|bearer\w*|jwt|access)(_?(user|token|middleware|api))?|
        (require[sd]?|ensure|must|with|verify|check)_?(\w*user|session|token|member\w*|owner|org\w*|workspace)|
        \w*(login|auth|admin|staff|member|permission|role|token|jwt|key|superuser)_?(required|only)\w*|
        authenticated?(_?(token|jwt|user|request|api_?key|admin))?|authori[sz]e\w*|protect(ed)?|has_?perm\w*|can|
        (jwt|basic|bearer|token|key|session|api_?key|admin|user)_?auth\w*|auth_?(n|z|mw|middleware|guard|check|handler)|\w*authenticator
      where_not: {MATCH: 'optional|csrf'}
      unless: {api.described: around}
    - text: '[,(]\s*(\w+\.)?auth\s*[,()]'
    - name: '\w*auth[nz]?\.(required|middleware|verifier|guard|wrap|check)'
    - fact: request.refused

  request.refused:
    - name: '40[13]|\w*(Unauthori[sz]ed|Forbidden|PermissionDenied|NotAuthenticated)\w*|HTTP_40[13]\w*'
      where_not: {FUNCTION: 'error|exception|csrf|cors|origin|limit|throttl|recover|respon|logg'}
      unless: {api.described: around}
    - {string: '^(unauthori[sz]ed|forbidden|not authenticated)', where_not: {FUNCTION: 'error|exception|csrf|cors|origin|respon'}, unless: {api.described: around}}
    - {call: redirect, where: {ARGS: 'log_?-?in|sign_?-?in'}}

  caller.known:
    - text: '\b(req|request|ctx|g|locals|session|state|auth)\??\.(user|auth|account|session\??\.\w*(user|id))\w*'
    - name: '(get_?|must_?)?(current|session|authed|authenticated|logged_?in)_?(user|account|member|tenant|org)\w*|get_jwt_identity|getSession|\w*(user|claims|account)\w*From\w*(Context|Ctx|Request)'
    - {call: '(c|ctx|session)\.(Must)?Get\w*|Context\(\)\.Value', where: {ARGS: 'user|account|claims|jwt|tenant'}}

  auth.used:
    - {call: 'get(Server)?Session|(get|require)(Current)?User|require\w*(Auth|Session|Admin)|^auth', keywords: [getSession, requireUser, getCurrentUser, requireAuth, await auth(]}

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
          log_?-?(in|out)|sign_?-?(in|up|out)|regist|reset|forgot|recover|verif|confirm|activat|callback|oauth|sso|\bauth\b|magic|invit|token|
          health|\bready|\blive|ping\b|version|metrics|robots|sitemap|manifest|favicon|well-known|openapi|\bdocs\b|static|asset|\bfeed|\brss|
          public|share|embed|guest|contact|subscribe|waitlist|newsletter|hook|setup|about|pricing|landing|\bhome\b|\bog\b|\sindex$

  route.public:
    - name: 'is_?(published|public)|published(_?at)?'
    - string: '\b(is_)?(published|public)\b'

  # A decorator that no vocabulary knows may be the check.
  wrapper.unknown:
    - call: '@[\w.]+'
      where_not:
        NAME: |
          \.(route|api_route|get|post|put|patch|delete|websocket|limit|cached|exempt)$|cache|csrf|limit|throttl|schema|atomic|
          ^@(require_(GET|POST|safe|http_methods)|api_view|action|wraps|Get|Post|Put|Patch|Delete|All|Body|Param|Query|Req|Res|Headers?|HttpCode|Api\w+|Upload\w+|UseInterceptors)$

  data.touched:
    - fact: data.written
    - call: 'objects\.\w+|query\.\w+|get_(object_)?or_404|find(Many|One|First|Unique|All|By\w+|\w*OrThrow)|select|exists|scalars?|execute|Query(Row)?(Context)?'
    - call: '(\w*(db|prisma|pool|knex|store|storage|repo|repository|service|svc|queries|models?|crud|dao)s?)(\(\))?\.[\w.()]+'
    - call: '\w+\.(list|find|get|fetch|load|export|search|all)\w*'
      where_not: {RECEIVER: '^(req|request|res|c|r|w|os|app|router|api|bp|time|Date|Object|config|settings)$|params|headers?|args|cookies|environ|Query\(\)|^@', NAME: '^@|\.get$'}
    - {string: '^\s*select\b.*\bfrom\b'}

  data.written:
    - call: '[\w()]+\.(create|insert|insert\(\)\.values|upsert|update|delete|destroy|remove|save|commit|Exec|cancel|refund|approve|archive|purge)\w*'
      where_not: {RECEIVER: '^(app|router|api|bp|r|mux|res|crypto|z|Object|URL)$|cookie|header|params|hash|hmac|cache|^@', NAME: '^@|createH(ash|mac)|Client$'}
    - {string: '^\s*(insert\s+into|update\s+\S+\s+set|delete\s+from)\b'}

  object.requested:
    - {fact: object.fetched, if: {handler: body, request.input: value}}
    - fact: object.served

  object.private:
    - {fact: object.requested, if: {owner.scoped: file}}
    - {fact: object.requested, where: {MODEL: '.'}, if: {model.owned: application}, same: MODEL}

  object.fetched:
    - call: '(?P<MODEL>\w+)\.(query\.)?(find(Unique|First|One|By(Id|Pk))\w*|(get|delete|remove|update)_?By_?Id|get_or_404|update(One)?|delete(One)?|remove|destroy|get|find)'
      capture: {VALUE: 1}
      where: {VALUE: '(\b|_)(id|pk)\b|(?-i:[a-z]I[dD])\b'}
      where_not: {MODEL: '^(db|session|args|form|params|searchParams|headers|GET|POST|data|body|json|objects|cache|redis|c|r|app|router|api|bp|kwargs|formData|query_params)$', NAME: '^@', VALUE: '^["''`]|=>'}
    - {call: '(db|session)\.get', capture: {MODEL: 1, VALUE: 2}, where: {VALUE: 'id\b'}, where_not: {MODEL: '["''`]'}}
    - call: '(\w*(store|storage|repo|repository|service|svc|queries|db|crud|models?)|(?-i:[A-Z]?[a-z]+s))\.(get|find|load|update|delete|remove|cancel)_?(?P<MODEL>\w*?)(_?by_?id)?'
      where: {ARGS: '(\b|_)id\b|(?-i:[a-z]I[dD])\b'}
      where_not: {RECEIVER: 'params$|headers$|args$|cookies$|^(os|strings|requests)$', ARGS: '^\(["''`]'}
    - call: 'query\w*|exec\w*|get|run|prepare\(\)\.\w+'
      where_not: {ARGS: '^\(\s*["''`]/'}
      where: {MATCH: '\bwhere\s+(\w+\.)?id\s*=\s*[?$%:]\w*\s*(returning[^"''`]*|limit 1)?["''`]'}
    - {call: 'where|filter|filter_by', where: {ARGS: '^\(\s*(eq\(\w+\.id,[^,]*\)|\w+\.id\s*==[^,]*|id=[^,]*|"id = \?",[^,]*)\)$'}}
    - {call: 'db\.(First|Take|Delete)', capture: {VALUE: last}, where: {VALUE: 'id\b'}}

  # Anything that ties the caller to what is done: the caller is an argument, is compared, or owns the collection.
  owner.used:
    - {call: '.*', where: {ARGS: '(\b|_)(user|owner|tenant|org|organi[sz]ation|account|workspace|team|member|author|customer|claims|viewer|actor|principal|me|uid|sub)(_?id)?\b|(?-i:[a-z](User|Owner|Tenant))'}, where_not: {NAME: '^@|log|print|render|audit|json$', ARGS: '=>|\bfunc(tion)?\b', MATCH: '^(Depends|Security)\([\w.]*user\)$'}}
    - {call: '.*\b(current_user|user|account|tenant|org)\.\w+\.(get|filter\w*|find\w*|where)'}
    - {call: '\w*(tenant|scoped|user_?db)\w*\..*'}
    - fact: owner.compared

  owner.compared:
    - test: '(user|owner|tenant|org|organi[sz]ation|account|workspace|team|member|author|customer|creat(or|ed_?by))\w*'
      where: {MATCH: '[!=]=|\bin\b|includes|equals'}
      where_not: {MATCH: '^\(?[\w.?]+\s*([!=]==?|is( not)?)\s*(None|null|nil|undefined|"")\)?$|not in session|typeof|version|status|active', FUNCTION: '(^|\.)_?(require_?(auth|user|login)\w*|authenticate\w*|(get_?)?current_?user|load_?user)$'}
    - call: '_?(can|may|owns|is_?(owner|member)|has_?(\w*access|perm|role)|authori[sz]e|(check|assert|require|ensure|verify)\w*(access|owner|perm|member))\w*'
      where_not: {NAME: 'cancel|canonical|access_?token'}
    - {set: '(owner|tenant|org|organi[sz]ation|workspace|team)(_?id)?', if: {data.touched: around}}

  # A guard or middleware that looks up the record which the path names.
  owner.guarded:
    - {fact: owner.compared, if: {path.read: body}}
    - {fact: owner.scoped, if: {path.read: body}}

  path.read:
    - text: '\b(req|request)\.(params?|view_args|path_params)\b|\b(URLParam|PathValue|c\.Param|(router|app)\.param)\('

  role.required:
    - name: '\w*(admin|staff|superuser|permission|roles?|policy|policies|owner\w*|member\w*)_?(required|only|guard|procedure)\w*|(require|ensure|is|check|with|has|must)_?\w*(admin|staff|superuser|permissions?|roles?|owner\w*|member\w*|access)\w*|Roles|user_passes_test|\w*current_\w*(admin|superuser)\w*'
    - {fact: handler, where: {PLACE: 'admin|staff|internal'}}

  model.owned:
    - call: '(?P<MODEL>\w+)\.(objects\.|query\.)?(find\w*|filter\w*|update\w*|delete\w*|list\w*|get)'
      where: {ARGS: '\b(user|owner|tenant|org|organi[sz]ation|account|workspace|team|customer)(_?id)?\s*[:=]'}
      where_not: {MODEL: '^(objects|query|db|session|user)$'}
    - text: '\b(?P<MODEL>(?-i:[A-Z])\w+)\.(user|owner|tenant|org|account)_id\s*=='

  owner.scoped:
    - call: '.*'
      where: {ARGS: '\b(user|owner|tenant|org|organi[sz]ation|account|workspace|team|author|customer|created_?by)(_?id)?\s*([:=]|["''],|,\s*\w+[.)])|[(,]\s*(req\.user|current_user|user|claims|session\.user)\.\w*id\b|[(,{]\s*(user|owner|tenant|org)_?id\s*[,)}]'}
      where_not: {NAME: '^@|log|print|render|audit|json$|sign|encode', ARGS: '=>|\bfunc(tion)?\b'}

  route.administers:
    - {fact: route, where: {PLACE: 'admin|internal|staff|backoffice'}, if: {auth.checked: application}}

  route.catalogue:
    - {fact: route, where: {FUNCTION: '(\b|_)(get|list)?(tiers?|plans?|prices|products?|catalog(ue)?|categor(y|ies)|tags?|posts?|articles?|blog|news|faqs?|countries|currencies|languages|locales|providers|features|flags|config|info|search|manifest|changelog|leaderboard|locations?|hours|menus?|rates|recipes?|pages?|stats)(\b|_)'}, unless: {route.writes: match}}

  api.described:
    - call: '@Api\w+|@extend_schema|@swagger_auto_schema'
    - set: responses

  action.only-creates:
    - {fact: action.private, unless: {data.altered: function}}

  data.altered:
    - {fact: data.written, where_not: {METHOD: '^(create|insert|values|commit)', MATCH: '^\s*insert'}}
