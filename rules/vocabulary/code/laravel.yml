# Laravel.
languages: [php]
facts:
  framework.unknown:
    - imports: '(Cake|CodeIgniter|yii|Drupal)\..*'

  # Routes. A controller's public method is one too, and the route that names it is its caller.
  route:
    - fact: laravel.registered
    - fact: laravel.action

  laravel.registered:
    - {call: '^Route\.(\w+\(\)\.)*(get|post|put|patch|delete|any|match|(api)?resource)', capture: {PATH: 1}}

  laravel.action:
    - function: '[a-z]\w*|__invoke'
      where: {HEAD: '^[^(]*\bpublic\b|^\s*function|\]\s*public\b'}
      where_not: {HEAD: '\bstatic\b', NAME: '^(middleware|callAction)$', FILE: '/(Base\w*)?Controller\.php$'}
      unless: {symfony.routed: match}
      paths: ["*Controller.php"]

  mount:
    - call: '^Route\.(\w+\(\)\.)*group'

  route.prefix:
    - {call: '^Route\.(\w+\(\)\.)*prefix', capture: {PATH: 1}}

  middleware:
    - call: '^this\.(middleware|authorizeResource)|^Middleware|@Middleware'
      where:
        MATCH: '(?s)(\bonly["'']?\s*(\(|:|=>)\s*(?P<ONLY>[^\])]*)|\bexcept["'']?\s*(\(|:|=>)\s*(?P<EXCEPT>[^\])]*))|$'

  middleware.skipped:
    - {text: '\bwithoutMiddleware\((?P<SKIPS>[^()]*)\)'}

  hook:
    - function: '__construct|middleware|authorize|rules|handle'

  request.passed:
    - {call: '^next', where: {ARGS: '^\(\$request'}}

  flow.ended:
    - call: '^die|App\.abort'

  response.sent:
    - call: '^(response|view|back|to_route)|^(response|redirect)\(\)\.\w+'

  # Middleware is named by an alias, and a whole file of routes may be given some elsewhere.
  wrapper.unknown:
    - {fact: laravel.action, unless: {laravel.registered: callers}}
    - {fact: route, if: {laravel.own-middleware: request}}
    - {fact: route, if: {laravel.guarded-elsewhere: application}}
    - {fact: route, if: {request.refused: function}}

  # Anyone may often read, or sign up, beside actions that need a member.
  route.catalogue:
    - {fact: laravel.action, where: {NAME: '^(index|show|create|store|__invoke)$'}, where_not: {PLACE: 'admin|internal|staff|backoffice'}}

  laravel.own-middleware:
    - {string: '^[\w.:,|-]+$', where_not: {MATCH: &stock '^(middleware|web|api|guest|auth|throttle|bindings|cache\.headers)(:|$)'}, if: {laravel.middleware-list: around}}
    - {uses: '(?-i:[A-Z])\w+\.class$', if: {laravel.middleware-list: around}}

  laravel.middleware-list:
    - text: '\bmiddleware\((\[[^\]]*\]|[^(),]*(,[^(),]*)*)\)|["'']middleware["'']\s*=>\s*(\[[^\]]*\]|["''][^"'']*["''])|\bnew Middleware\([^,)]*'
    - {text: '\breturn\s*\[[^;]*;', where: {FUNCTION: '\.middleware$'}}

  laravel.guarded-elsewhere:
    - {call: 'group', where: {ARGS: 'base_path|__DIR__', MATCH: &guarding 'middleware[^)]*(auth|admin|can:|role|permission)'}, keywords: [base_path('routes, base_path("routes, __DIR__]}
    - {call: '^middleware\.(append|prepend|web|api|group|use)\w*', where: {ARGS: '[''"]auth|Authenticate\w*::|\w*(Auth|Token|Key)\w*::'}, where_not: {ARGS: '^[^:]*(AuthenticateSession|CsrfToken)::[^:]*$'}, keywords: [withMiddleware]}
    - {set: '^middlewareGroups', where: {VALUE: '[''"]auth|\\(Api)?Authenticate::'}, keywords: [middlewareGroups]}

  # Who is calling.
  caller.known:
    - call: 'Auth\.(guard\(\)\.)?(user|id|check)|^auth\(\)\.(guard\(\)\.)?(user|id|check)|(request|this)(\(\))?\.user|^user'

  auth.checked:
    - {string: '^(auth(\.basic)?(:[\w,-]+)?|can:.*)$', if: {laravel.middleware-list: around}}
    - {fact: laravel.authorized}
    - {test: '^(abort|throw)_unless\(', where_not: {MATCH: '!'}, if: {caller.known: value}}
    - {test: '^(abort|throw)_if\(\s*(!|.*!=|.*===? *null|.*guest\(\))', if: {caller.known: sources}}
    - {test: '^\((Auth::|auth\(\)->)guest\(\)\)$'}
    - {fact: handler, paths: ["**/Livewire/"], guess: true}

  laravel.authorized:
    - call: '^(this|Gate)\.authorize(Resource)?'

  role.required:
    - {string: '^(role|permission|role_or_permission):|^can:[^,]*$', if: {laravel.middleware-list: around}}
    - {string: '^can:', if: {laravel.middleware-list: around}, unless: {laravel.parent-only: around}}
    - {string: 'admin|staff|owner|member|team', if: {laravel.middleware-list: around}, guess: true}
    - call: '^this\.authorizeResource'
    - {call: '^Route\..*\.can', unless: {laravel.parent-only: around}}
    - {test: '^(abort|throw)_unless\(', where: {MATCH: 'admin|staff|role'}, where_not: {MATCH: '!'}, if: {caller.known: sources}}
    - {function: authorize, where_not: {VALUE: '^\{\s*return (true|(auth\(\)->|Auth::)check\(\));'}, guess: true}

  # In `/teams/{team}/files/{file}`, a policy for the team says nothing of the file unless the bindings are scoped.
  laravel.parent-only:
    - call: '^Route\..*\.(can|middleware)'
      where: {MATCH: '\}[^"'']*\{(?P<BOUND>\w+)\}[^{"'']*["'']', ARGS: '["'']can:[\w-]+,\w+["'']|^\(["''][\w-]+["''],\s*["'']\w+["'']\)'}
      unless: {laravel.policy-subject: match, laravel.bindings-scoped: around}
      same: BOUND

  laravel.policy-subject:
    - text: '(\bcan\([^,()]*,\s*["'']|\bcan:[\w-]+,)(?P<BOUND>\w+)'

  laravel.bindings-scoped:
    - call: '^Route\.(.*\.)?scopeBindings(\(\)\..*)?'

  owner.compared:
    - fact: laravel.authorized
    - {call: 'Gate\.(allows|denies)|\w+(\(\))?\.(can|cannot|cant)', tested: true, where: {ARGS: ','}}
    - {call: 'is|isNot', tested: true, if: {caller.known: chain}}

  owner.used:
    - {call: '.*\.(whereBelongsTo|where\w*Id)', if: {caller.known: sources}}

  owner.scoped:
    - call: 'user\(\)\.\w+s|whereBelongsTo|^(this|Gate)\.authorize'

  data.touched:
    - call: '^(?-i:[A-Z])\w*\.(where\w*|query|with|latest|paginate|first\w*)'

  deed.done:
    - call: 'dispatch(Sync)?|^event'

  # A parameter whose type is a model is loaded by the id in the path.
  object.served:
    - {parameter: '^(?P<MODEL>\w+) \$', if: {laravel.action: around, laravel.model: file}, same: MODEL}

  laravel.model:
    - imports: '.*\.Models\.(\w+\.)*(?P<MODEL>\w+)'

  object.private:
    - {fact: object.served, if: {owner.scoped: file}}
    - {fact: object.served, if: {laravel.parent-only: request}, unless: {laravel.child-checked: function}}

  laravel.child-checked:
    - test: '_id\b|->(is|isNot|contains|exists)\('

  object.fetched:
    - {call: '^(?P<MODEL>(?-i:[A-Z])\w*)\.((?-i:[a-v])\w*\(\)\.|with\(\)\.)?findOrFail', where_not: {NAME: '^Auth|\.(for|of|owned|accessible|visible|mine)'}, capture: {VALUE: 1}}

  # A global scope may limit every query, and a parent in the path may be what is checked.
  object.shared:
    - {fact: object.requested, where: {RECEIVER: '^this\.'}}
    - {fact: object.requested, if: {laravel.scoped-globally: function}}
    - {fact: object.requested, if: {laravel.authorized: body}}

  laravel.scoped-globally:
    - name: 'addGlobalScope|ScopedBy|BelongsTo(Tenant|Team|User|Company|Org)\w*'

  # What a request sends, and where it goes.
  request.input:
    - uses: '^(request|Request)\.(input|query|get|post|all|only|except|string|str|header|cookie|route|json|validated?|getContent)'
    - {uses: '^request\.\w+$', where_not: {ARGS: '.'}}
    - {call: '^request(\(\)\.(input|query|get|all))?', where: {ARGS: '\w'}}
    - call: getClientOriginalName
    - uses: '^_(GET|POST|REQUEST|COOKIE)'
    - {parameter: '^(\??string )?\$(\w+)', where_not: {MATCH: '\$request'}, if: {laravel.routed: around}}
    # The browser can set a component's public properties, unless they are locked.
    - {uses: '^this\.\w*(?-i:Id|id)$', unless: {livewire.locked: file}, paths: ["**/Livewire/"]}
    - {parameter: '^(int |string )?\$\w*id$', where_not: {FUNCTION: '\.mount$'}, paths: ["**/Livewire/"]}

  laravel.routed:
    - {fact: laravel.action}
    - {fact: laravel.registered}

  request.segment:
    - {parameter: '^(\??string )?\$(\w+)', if: {laravel.routed: around}}

  # `create($request->all())` is held back by the model's $fillable, unless the model has none.
  request.body:
    - {call: 'request(\(\))?\.(all|except|input|post)', where_not: {NAME: 'input$|post$'}, if: {laravel.unguarded: function}}

  # Validation returns the chosen fields, and takes none out of the request.
  body.left-whole:
    - {call: '^(request(\(\))?|this)\.validate(WithBag)?', where_not: {ARGS: 'prohibited|missing'}}

  laravel.unguarded:
    - {set: '^guarded', where: {VALUE: '^\[\s*\]$'}}
    - call: 'force(Fill|Create)|unguard'

  record.filled:
    - {call: '\w+(\(\))?\.(force)?(create|fill|update)', capture: {VALUE: 1}}

  value.carried:
    - call: '^(sprintf|trim|[lr]trim|strto(lower|upper)|str_replace|implode|substr|urldecode|base64_decode|json_decode|array_merge|realpath|parse_url|(storage|public|base|resource)_path)|DB\.raw'

  value.decoded:
    - call: '^(json_decode|array_merge)'

  input.numeric:
    - call: '^(intval|floatval)'
    - text: '\((int|integer|float|bool)\)\s*\$[\w>$-]+(\([^()]*\)|\[[^\]]*\])?'

  input.listed:
    - {call: '^(in_array|array_key_exists|ctype_(alnum|digit|alpha)|is_numeric)|Str\.isUuid', tested: true, where_not: {ARGS: 'block|deny|black|forbid'}}
    - {call: '^preg_match', tested: true, guess: true}

  # Which field a validator's rule is for is not followed.
  input.escaped:
    - &validated {fact: request.input, if: {laravel.restricted: callers}}
    - call: '^str_replace'

  input.harmless:
    - *validated
    - call: '^str_replace'

  laravel.restricted:
    - string: '(^|\|)(in:|regex:|(alpha\w*|integer|numeric|uuid|date\w*|exists:.*)($|\|))'
    - call: 'Rule\.(in|enum)|^Route\..*\.where\w*'

  query.sent:
    - {call: '^DB\.(connection\(\)\.)?(raw|select(One)?|statement|unprepared|insert|update|delete)', capture: {VALUE: 1}}
    - {call: '^mysqli_query', capture: {VALUE: 2}}

  command.run:
    - {call: '^(shell_exec|system|passthru|popen|proc_open)|Process\.(run|start|fromShellCommandline)', capture: {VALUE: 1}, where_not: {VALUE: '^\['}}

  # Storage refuses a path that leaves its disk.
  file.accessed:
    - {call: '^(file_(get|put)_contents|fopen|readfile|unlink)|^File\.(get|put|delete)|response\(\)\.(download|file)', capture: {VALUE: 1}, if: {laravel.local-path: value}}

  laravel.local-path:
    - call: '^(storage|public|base|resource)_path'
    - string: '^[\w./-]*/$'
    - call: 'Storage\.(disk\(\)\.)?path'

  path.confined:
    - {call: '^str_starts_with|Str\.startsWith', tested: true, if: {path.resolved: chain}}
    - {call: '^str_contains', tested: true, where: {ARGS: '["'']\.\.'}}

  url.fetched:
    - {call: '^Http\.(\w+\(\)\.)*(get|post|put|head)', capture: {VALUE: 1}, where_not: {NAME: baseUrl}}

  url.anchored:
    - text: '["''](https?://[\w.-]+[:/?]|/\w)[^"''\n]*(\$|["'']\s*\.)|\b(config|env)\([^()]*\)\s*\.|(base_?url|(?-i:[A-Z]{3}))\w*\}?(\s*\.\s*["''])?/'

  host.compared:
    - {call: '^in_array', tested: true, where: {ARGS: 'host'}, where_not: {ARGS: 'localhost|block|deny|black'}}
    - {test: 'PHP_URL_HOST.*[!=]=', where_not: {MATCH: 'localhost|null'}}

  url.checked:
    - {call: '^filter_var', tested: true, where: {ARGS: NO_PRIV_RANGE}}

  redirect.sent:
    - {call: '^redirect|^(redirect\(\)|Redirect)\.(to|away)', capture: {VALUE: 1}, where: {ARGS: '\w'}}

  upload.read:
    - {call: 'request(\(\))?\.file\(\)\.(store\w*|move)', unless: {laravel.size-rule: request}}

  laravel.size-rule:
    - string: '(^|\|)(max|size|between):'
    - call: 'File\..*max'

  # Sessions, tokens and other sites.
  password.checked:
    - call: '^(Auth|auth\(\))\.(guard\(\)\.)?attempt'

  throttle.applied:
    - {string: '^throttle(:|$)', if: {laravel.middleware-list: around}}
    - {call: 'RateLimiter\.(tooManyAttempts|attempt)', tested: true}
    - {call: throttleApi, everywhere: true, keywords: [throttleApi], guess: true}
    - {string: '^throttle:api$', everywhere: true, keywords: ["throttle:api"], guess: true}

  sessions.follow-password:
    - {name: AuthenticateSession, keywords: [AuthenticateSession], guess: true}
    - {string: '^auth\.session$', keywords: [auth.session], guess: true}

  sessions.revoked:
    - {call: setRememberToken, unless: {tokens.kept: application}, guess: true}

  csrf.exempted:
    - {fact: laravel.registered, where: {MATCH: 'withoutMiddleware\([^)]*(Csrf|Forgery)'}}
    - {call: 'validateCsrfTokens|preventRequestForgery', where: {ARGS: except}, if: {path.for-browsers: match}}
    - {set: '^except', where: {FILE: Csrf}, if: {path.for-browsers: match}}

  cookie.authenticates:
    - {string: '^auth(:web)?$', if: {csrf.exempted: around}}
    - {fact: csrf.exempted, if: {path.for-browsers: match}, unless: {laravel.registered: match}}
    - {fact: route.changes-by-get, if: {laravel.linked: callers, auth.checked: request}}

  laravel.linked:
    - {fact: laravel.registered, where: {NAME: '\.get$'}, where_not: {MATCH: 'signed|token|checkout|payment|paypal'}, paths: [web.php]}

  signature.checked:
    - {call: '^hash_equals|hasValidSignature', tested: true}
    - {string: '^signed(:\w+)?$', if: {laravel.middleware-list: around}}

  credential.read:
    - call: bearerToken

  credential.compared:
    - {call: '^hash_equals', tested: true, if: {credential.read: chain}}

  jwt.signed:
    - {call: 'JWT\.encode', capture: {VALUE: 1}}

  random.weak:
    - call: '^(rand|mt_rand|uniqid|str_shuffle|lcg_value)'

  random.strong:
    - call: '^random_(int|bytes)|Str\.(random|uuid)'

  value.part:
    - call: '^pathinfo'

  cors.open:
    - {set: allowed_origins, where: {VALUE: '^\[\s*["'']\*["'']'}, if: {cors.credentials: file}}

  tokens.kept:
    - {string: '^auth:(sanctum|api)$', keywords: ["auth:sanctum", "auth:api"]}
    - {name: HasApiTokens, keywords: [HasApiTokens]}

  model.owned:
    - {call: '^this\.belongsTo', where: {ARGS: '^\((User|Account|Tenant|Organi[sz]ation|Customer|Workspace|Team)::', FUNCTION: '^(?P<MODEL>\w+)\.'}}

  credential.stored:
    - {set: '^fillable', where: {VALUE: '["''](?P<NAME>\w*(_password|(access|refresh|bot)_token|api_key|_secret))["'']'}, unless: {credential.sealed: file}}

  encryption.used:
    - {string: '^encrypted(:\w+)?$', keywords: [encrypted]}

  handler:
    - {function: '[a-z]\w*', where: {HEAD: '\bpublic\b'}, where_not: {NAME: '^(render|mount|boot)$'}, paths: ["**/Livewire/"]}

  livewire.locked:
    - name: Locked

  route.changes-by-get:
    - {fact: laravel.registered, where: {NAME: '\.get$', PATH: '/(delete|remove|cancel|approve|disable|transfer|promote|revoke)\b'}, if: {data.written: body}}
