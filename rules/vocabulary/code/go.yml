# Go's standard library with net/http, and the libraries that go with any router.
languages: [go]
facts:
  framework.unknown:
    - imports: 'github\.com/(beego/beego|kataras/iris)(/v\d+)?'

  route:
    - {call: 'Handle(Func)?', capture: {PATH: 1}, where: {PATH: '^"([A-Z]+ )?/'}, where_not: {ARGS: 'StripPrefix|FileServer|\w*(mux|router)\)+$'}}

  route.writes:
    - {fact: route, where: {PATH: '^"(post|put|patch|delete) '}}
    - {fact: route, where: {METHOD: '^Handle'}, if: {methods.writing: around}}

  mount:
    - {call: Handle, capture: {PATH: 1}, where: {ARGS: 'StripPrefix|\w*(mux|router)\)+$'}}

  handler:
    - {function: '\w+', where: {HEAD: '\(\w+ http\.ResponseWriter, \w+ \*http\.Request\)'}}
    - {function: '\w+', where: {HEAD: '\) http\.Handler(Func)? $'}}

  value.carried:
    - {call: '.*', where: {ARGS: '^\{'}}
    - call: '^string|^_|Sprintf|Split|Join|Clean|Abs|FromSlash|Trim\w*|ToLower|Atoi|Parse\w*|\w*Unescape|New(Request\w*|Decoder|Reader)|ReadAll|^append|CutPrefix'
    - call: 'WriteString|Unmarshal|Sprint|MaxBytesReader|LimitReader'

  config.read:
    - call: 'os\.Getenv|viper\.GetString'
    - uses: '(cfg|config|conf|[a-z])\.\w*(secret|token|key)'

  request.input:
    - uses: '(r|req|request|c\.Request)\.(URL\.(Query|Path|RawQuery)|(Post)?Form(Value|File)?|PathValue|Body|Header\.Get|Cookie|MultipartForm)'
    - call: 'mux\.Vars'
    - call: '(c|ctx)\.Request\(\)\.(FormValue|URL\.Query)'

  request.segment:
    - call: 'chi\.URLParam|mux\.Vars|c\.Param'

  cookie.set:
    - {call: 'http\.Cookie', capture: {COOKIE: Name, VALUE: Value}, where: {ARGS: Value}, unless: {cookie.forwarded: around}}

  cookie.forwarded:
    - call: AddCookie

  cookie.read:
    - {call: '(r|req|request|c|ctx)\.Cookie', capture: {COOKIE: 1}}

  jwt.signed:
    - {call: 'jwt\.NewWithClaims', capture: {VALUE: 2}}
    - {call: 'jwt\.New', unless: {jwt.expiry: function}}
    - {call: '\w*(auth|ja)\w*\.Encode', capture: {VALUE: 1}, unless: {jwt.expiry: body}, keywords: [jwtauth]}
    - {call: 'jwt\.NewBuilder\(\)\.(\w+\(\)\.)*Build', capture: {VALUE: receiver}}

  jwt.expiry:
    - set: ExpiresAt
    - call: 'jwtauth\.SetExpiry\w*|Expiration'

  jwt.verified:
    - {call: '(jwt|\w*parser(\(\))?)\.Parse(WithClaims)?', tested: true, where_not: {ARGS: WithoutClaimsValidation}}

  jwt.unverified:
    - {call: 'ParseUnverified|jwt\.ParseInsecure', capture: {VALUE: 1}}

  password.checked:
    - call: 'CompareHashAndPassword|ComparePasswordAndHash'

  session.assigned:
    - {call: '\w+\.Put', capture: {KEY: 2}, where: {ARGS: '^\((ctx|\w+\.Context\(\)), [\w"]+,', KEY: 'user|account|auth|uid|member|customer|staff'}, where_not: {RECEIVER: 'cache|kv|bucket|store|etcd|db'}}
    - {set: '\w*sess\w*\.Values\.(\w*user\w*|uid|account\w*|authenticated)', if: {session.on-server: application}}
    - {call: '\w*sess\w*\.Set', capture: {KEY: 1}, where: {KEY: 'user|account|auth|uid'}, if: {session.on-server: application}}

  session.on-server:
    - {imports: '.*(redistore|pgstore|redisstore|sessions/(redis|postgres|memstore|gorm)).*'}
    - call: NewFilesystemStore
    - {imports: '.*gofiber/fiber/v\d/middleware/session', keywords: [middleware/session]}

  session.rotated:
    - call: 'RenewToken|\w*sess\w*\.(Clear|Regenerate|Reset)'
    - {set: '\w*sess\w*\.(ID|Options\.MaxAge)'}

  csrf.checked:
    - uses: 'nosurf|\w*CrossOriginProtection'

  upload.read:
    - call: 'FormFile|MultipartReader|MultipartForm'
    - {call: 'io\.Copy', where: {ARGS: ', (r|req|c\.Request)\.Body\)'}}

  body.limited:
    - call: 'MaxBytes(Reader|Handler)|LimitReader|CopyN|RequestSize\w*'

  file.accessed:
    - {call: '(os|ioutil)\.(Open|OpenFile|Create|ReadFile|WriteFile|Remove|RemoveAll|ReadDir)', capture: {VALUE: 1}}
    - {call: 'http\.ServeFile', capture: {VALUE: 3}, where_not: {VALUE: 'URL\.Path'}}
    - {call: 'SaveUploadedFile|os\.Rename', capture: {VALUE: 2}}

  archive.opened:
    - imports: 'archive/(zip|tar)'

  archive.entry:
    - {uses: '(f|zf|file|entry|h|hdr|header)\.Name', where_not: {ARGS: '.'}}

  data.inflated:
    - {call: '(gzip|zlib|flate|zip)\.NewReader', capture: {VALUE: 1}, if: {archive.unpacked: function}}

  archive.unpacked:
    - call: 'io\.(ReadAll|Copy)'

  url.fetched:
    - {call: '(http|\w*client)\.(Get|Post|Head|PostForm)', capture: {VALUE: 1}, where_not: {ARGS: '^\((ctx|r\.Context|c\.Request)'}}
    - {call: 'http\.NewRequest', capture: {VALUE: 2}}
    - {call: 'http\.NewRequestWithContext', capture: {VALUE: 3}}
    - {call: 'net\.Dial(Timeout)?', capture: {VALUE: 2}}
    - {call: 'R\(\)\.(\w+\(\)\.)*(Get|Post)|fiber\.(Get|Post)|proxy\.Forward|NewSingleHostReverseProxy|chromedp\.Navigate|\w+\.Visit', capture: {VALUE: 1}}

  redirect.sent:
    - {call: 'http\.Redirect', capture: {VALUE: 3}}

  host.read:
    - uses: '(r|req|c\.Request)\.Host'

  model.owned:
    - {name: '(?-i:(User|Owner|Tenant|Org|Account)ID)', where: {FUNCTION: '^(?P<MODEL>(?-i:[A-Z])\w+)$'}, unless: {go.function: around}}

  go.function:
    - function: '\w+'

  value.decoded:
    - call: 'New(Decoder|Reader)|ReadAll|Unmarshal'
    - call: 'BodyParser|Bind'

  auth.checked:
    - uses: '(gin|middleware)\.(BasicAuth|KeyAuth)\w*|jwtauth\.Authenticator|echojwt\.(JWT|WithConfig)|(jwtware|basicauth|keyauth)\.New'
    - {uses: '(mw|middlewares?|auth\w*)\.(Bearer|JWT|Token|Session|Roles?|Staff|Admin|APIKey|Require\w*)$', guess: true}
    - {uses: 'require\w+$', where_not: {NAME: 'env|config|param|field|body|json|feature|method|content|https|tls|^require\.'}, guess: true}

  methods.writing:
    - {call: Methods, where: {ARGS: 'post|put|patch|delete'}}

  request.body:
    - {call: '(Should)?Bind\w*|BodyParser|NewDecoder\(\)\.Decode', if: {map.declared: body}}
    - {call: '(Should)?Bind\w*|BodyParser|NewDecoder\(\)\.Decode', if: {record.bound: body, privilege.decoded: application}}

  map.declared:
    - text: '\bvar \w+ map\[string\](any|interface)'

  record.bound:
    - {call: '(db|tx|DB)(\.\w+\(\))*\.(Save|Create|Updates)'}

  privilege.decoded:
    - {string: 'json:"(is_?admin|admin|role|is_?staff|balance|credits|verified|plan)[,"]', keywords: ['json:"']}

  record.filled:
    - {call: 'Updates|UpdateColumns|Save|Create', capture: {VALUE: 1}}

  data.touched:
    - {call: '\w+\.\w+\.(?-i:[A-Z])\w+', where: {ARGS: '^\((ctx|\w+\.Context\(\)|c\.Request(\(\))?\.Context\(\))'}, where_not: {NAME: 'log|ping|trace|session|scs'}}

  object.fetched:
    - {call: 'q\.(Get|Delete|Update)(?P<MODEL>\w+?)(ByID)?', capture: {VALUE: 2}, where: {ARGS: '^\([^,]*, [\w.]*id\)$'}}

  owner.scoped:
    - {call: 'List\w+', if: {caller.known: value}}
