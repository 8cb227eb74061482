# ASP.NET Core: controllers, minimal APIs and Razor Pages, with Entity Framework.
languages: [csharp]
facts:
  framework.unknown:
    - imports: 'FastEndpoints|ServiceStack|System\.Web\.(Mvc|Http)'

  route:
    - {call: '@Http(?P<METHOD>Get|Post|Put|Patch|Delete)', capture: {PATH: 1}}
    - {call: 'Map(?P<METHOD>Get|Post|Put|Patch|Delete)', capture: {PATH: 1}, where: {PATH: '^"'}}
    - {function: '\w+', where: {HEAD: '\bpublic\b[^(]*ActionResult'}, where_not: {HEAD: '\bHttp(Get|Post|Put|Patch|Delete)\b|NonAction|\bstatic\b'}, paths: ["*Controller.cs"]}
    - {function: '\w+', where: {HEAD: '\[HttpTrigger\(AuthorizationLevel\.Anonymous(, "(?P<METHOD>\w+)")?'}}

  handler:
    - function: 'On(Get|Post|Put|Delete)\w*'
    - fact: hub.method

  route.prefix:
    - {call: '@Route', capture: {PATH: 1}}

  mount:
    - {call: MapGroup, capture: {PATH: 1}}

  middleware:
    - {call: '^\w+\.(Require(Authorization|RateLimiting)|AddEndpointFilter|AllowAnonymous)'}
    - call: '@(Authorize|AllowAnonymous|EnableRateLimiting|AutoValidateAntiforgeryToken)'

  hook:
    - function: 'On(ActionExecuting|ActionExecutionAsync|Authorization(Async)?)|InvokeAsync'

  decorator.inert:
    - call: '@(Http\w+|Route|From\w+|Produces\w*|Consumes|Swagger\w+|Endpoint\w+|\w*AntiForgeryToken|Request\w+Limits?|Required|Bind|Obsolete|ActionName|AllowAnonymous|Function(Name)?)'

  response.sent:
    - call: '^(Ok|BadRequest|NotFound|Forbid|Challenge|StatusCode|View|Problem)|^(Typed)?Results\.\w+|^(Ok|Unauthorized|BadRequest|NotFound)\w*Result'

  request.refused:
    - call: '^((Typed)?Results\.)?(Forbid|Challenge)'

  # Middleware, a filter, a request's handler or whoever hands in the router may be the check.
  wrapper.unknown:
    - {fact: route, if: {aspnet.guarded-elsewhere: application}}
    - {fact: route, if: {aspnet.own-filter: request}}
    - {fact: route, if: {aspnet.takes-key: body}}
    - {fact: route, if: {request.refused: function}}
    - {fact: route, where: {RECEIVER: '.'}, where_not: {FILE: 'Program\.cs$'}, unless: {mount: body, aspnet.grouped: file}}
    - {fact: route, where: {FILE: 'Controller\.cs$'}, unless: {aspnet.rooted: function}}

  aspnet.takes-key:
    - parameter: '\bstring\?? \w*(apiKey|token|secret)'

  aspnet.grouped:
    - fact: mount

  aspnet.rooted:
    - extends: 'Controller(Base)?'

  aspnet.own-filter:
    - call: '@(Service|Type)Filter|AddEndpointFilter|\w*(mediator|sender)\.Send'
    - {call: '@\w*(auth|admin|role|perm|secur|login|access|require|key)\w*', where_not: {NAME: '^@(Authorize|Required|Key|FromKeyedServices)$'}}

  aspnet.guarded-elsewhere:
    - {call: 'UseMiddleware|Filters\.Add|Conventions\.(Add|Authorize\w+)', where: {MATCH: '(Middleware|Add|Authorize)\W[^;]*(auth|key|token|admin|permission)|Authorize'}, keywords: [UseMiddleware, Filters.Add, Conventions.]}
    - {call: 'MapGroup\(\)\.(\w+\(\)\.)*RequireAuthorization', paths: [Program.cs, Startup.cs, "*Extensions.cs"], keywords: [MapGroup]}

  # Wherever it stands, it outweighs every [Authorize].
  auth.skipped: &anonymous
    - call: '@AllowAnonymous|AllowAnonymous'

  role.skipped: *anonymous

  route.public:
    - {fact: auth.skipped, if: {aspnet.endpoint: around}}

  aspnet.endpoint:
    - function: '\w+'
    - fact: route

  # Who is calling.
  auth.checked:
    - {call: '@Authorize', keywords: [Authorize]}
    - {call: RequireAuthorization, where_not: {NAME: 'Map(Controller|RazorPages|Hub)'}}
    - {set: FallbackPolicy, where: {VALUE: 'RequireAuthenticatedUser|DefaultPolicy'}, where_not: {CONDITION: '.'}, everywhere: true, keywords: [FallbackPolicy]}
    - {name: '(Set)?FallbackPolicy|AuthorizeFilter', everywhere: true, keywords: [FallbackPolicy, AuthorizeFilter], guess: true}
    - {call: 'Map\w*Controller\w*\(\)\.(\w+\(\)\.)*RequireAuthorization', everywhere: true, keywords: [RequireAuthorization], guess: true}

  caller.known:
    - uses: '(?-i:^User|HttpContext\.User|(context|ctx)\.User)\.\w+|(?-i:^UserId)$'
    - call: 'GetUser(Id|Async)'
    - parameter: '^ClaimsPrincipal '
    - uses: 'Context\.UserIdentifier'

  role.required:
    - {call: '@Authorize', where: {ARGS: 'Roles\s*=|admin'}}
    - {call: '@Authorize|RequireAuthorization', where: {ARGS: '\w'}, where_not: {ARGS: '^\(AuthenticationSchemes[^,]*$'}, guess: true}
    - {call: IsInRole, tested: true}

  data.touched:
    - call: '^_?(context|ctx|uow|unitOfWork)\.(?-i:[A-Z])\w+\.[\w.()]+|ToListAsync'

  data.written:
    - call: 'SaveChanges(Async)?|Execute(Delete|Update)(Async)?'

  object.fetched:
    - {call: '(?P<MODEL>\w+?)s?\.FindAsync', capture: {VALUE: 1}}
    - {call: '((?P<MODEL>\w+?)s?\.(\w+\(\)\.)*)?(First|Single)(OrDefault)?(Async)?', capture: {VALUE: 1}, where: {ARGS: '^\(\w+ => \w+\.Id == [\w.]+\)$'}}

  owner.used:
    - {call: '.*\.(Where|Any|First|Single)\w*', where: {MATCH: &owned '\.(User|Owner|Tenant|Account|Customer)\w*Id =='}, if: {caller.known: chain}}

  owner.compared:
    - {call: AuthorizeAsync, tested: true}

  owner.scoped:
    - {call: '.*\.(Where|Any|First|Single)\w*', where: {ARGS: *owned}}

  # What a service does with an id is not known from its name, and a filter may limit every query.
  object.shared:
    - {fact: object.requested, where: {RECEIVER: 'service|manager'}}
    - {fact: object.requested, if: {aspnet.filtered: application}, same: MODEL}

  aspnet.filtered:
    - {call: HasQueryFilter, where: {MATCH: 'Entity<(?P<MODEL>\w+)>|$'}, where_not: {ARGS: '^\(\w+ => !?\w+\.(Is)?Deleted\w*( == null)?\)$'}, keywords: [HasQueryFilter]}

  model.owned:
    - {name: '(?-i:(User|Owner|Tenant|Account|Customer|Organi[sz]ation|Workspace)Id)', where: {FUNCTION: '^(?P<MODEL>\w+)$'}}

  # What a request sends, and where it goes.
  request.input:
    - {parameter: '\[From(Query|Route|Body|Form|Header)\b', where_not: {MATCH: IFormFile}}
    - {parameter: '^(string|int|long|Guid)\?? \w+', if: {aspnet.action: around}}
    - uses: 'Request\.(Query|Form|Headers|Cookies)|\w*(file|upload|image|photo)\.FileName'
    - {parameter: '^\w+(Request|Dto|Input|Form|Command|Query) \w+$', where_not: {MATCH: '^HttpRequest'}, if: {aspnet.action: around}}
    - uses: 'Request\.Body|file\.OpenReadStream'
    - {uses: '^(?P<BOUND>(?-i:[A-Z])\w+)', if: {aspnet.bound: file}, same: BOUND, keywords: [BindProperty]}
    - {parameter: '.', if: {hub.method: around}, paths: ["*Hub.cs"]}
    - uses: 'req\.(Query|Form|Headers|Body)'

  aspnet.action:
    - {function: '\w+', where: {HEAD: '\bHttp(Get|Post|Put|Patch|Delete)\b|^public\b[^(]*(ActionResult|\bOn(Get|Post))'}}
    - fact: route

  input.numeric:
    - parameter: '\b(?-i:int|long|double|decimal|bool|Guid|Date\w+)\?? \w+'
    - call: '(int|long|Guid)\.Parse|Convert\.ToInt\d+'

  # The type of an object's property is not known, and an enumeration is not told from a class.
  input.escaped:
    - &not-text {parameter: '\[From(Query|Route|Header)', where_not: {MATCH: '\bstring\?? \w+'}}
    - &field {fact: field.not-text}

  input.harmless:
    - *not-text
    - *field
    - parameter: '\b(?-i:int|long|Guid)\?? \w+'
    - call: Replace

  input.listed:
    - {call: 'Contains(Key)?', tested: true, where: {RECEIVER: 'allow|valid|permit|known|columns|fields'}, where_not: {RECEIVER: 'block|deny|black|forbid|invalid'}}
    - {call: IsMatch, tested: true, guess: true}

  value.carried:
    - call: 'string\.(Format|Concat|Join)|Append(Line)?|Path\.(Combine|Join|GetFullPath)|^(Uri|FileInfo|StringBuilder)|UrlDecode'

  request.body:
    - {parameter: '^(\[From(Body|Form)\]\s*)?(?P<MODEL>(?-i:[A-Z])\w+) \w+$', if: {aspnet.action: around, aspnet.entity: application}, same: MODEL}

  aspnet.entity:
    - {text: '\bDbSet<(?P<MODEL>\w+)>', keywords: [DbSet]}

  record.filled:
    - {call: '^_?(db|\w*context)\.(\w+\.)?(Add|Update|Attach)(Async)?', capture: {VALUE: 1}}
    - {call: 'CurrentValues\.SetValues', capture: {VALUE: 1}}

  # FromSql and ExecuteSql, without Raw, turn what is interpolated into parameters.
  query.sent:
    - {call: '\w*Sql(Query)?Raw(Async)?|^(Sql|Npgsql|Sqlite|MySql)Command|\w*(conn|db)\w*\.(Query|Execute)\w*', capture: {VALUE: 1}, where_not: {METHOD: 'ExecuteSql(Interpolated)?(Async)?$|Execute(Update|Delete)'}}
    - set: CommandText

  command.run:
    - {call: 'Process\.Start|^ProcessStartInfo', where: {ARGS: '"(/bin/)?((ba)?sh|cmd|powershell|pwsh)(\.exe)?"'}}

  file.accessed:
    - {call: 'File\.((Read|Write|Append)All\w+|Open\w*|Create|Delete)|^FileStream|^PhysicalFile|Directory\.(Delete|GetFiles)', capture: {VALUE: 1}}

  path.resolved:
    - call: GetFullPath

  url.fetched:
    - {call: '\w*(http|client)\w*(\(\))?\.(Get(String|Stream|ByteArray|FromJson)?|Post(AsJson)?)Async', capture: {VALUE: 1}, where: {VALUE: 'ur[li]|link|endpoint|target|address|source|feed'}}

  redirect.sent:
    - {call: '^((Typed)?Results\.|Response\.)?Redirect(Permanent)?', capture: {VALUE: 1}}

  redirect.checked:
    - {call: IsLocalUrl, tested: true}

  # Sessions, tokens and other sites. A controller's action asks for no CSRF token until it is told to.
  csrf.checked:
    - call: '@(Auto)?ValidateAntiForgeryToken'
    - {uses: 'AutoValidateAntiforgeryTokenAttribute$', everywhere: true, keywords: [AutoValidateAntiforgeryToken]}

  csrf.skipped: &unchecked
    - call: '@IgnoreAntiforgeryToken|DisableAntiforgery'

  csrf.exempted: *unchecked

  cookie.authenticates:
    - {fact: csrf.exempted, if: {auth.checked: function, aspnet.cookies: application}, unless: {aspnet.bearer: application}}

  aspnet.cookies:
    - {call: 'AddCookie|AddDefaultIdentity', keywords: [AddCookie, AddDefaultIdentity]}

  aspnet.bearer:
    - {call: 'Add(Jwt)?Bearer\w*', keywords: [Bearer]}

  password.checked:
    - {call: '(Check)?PasswordSignInAsync', where: {ARGS: 'false\s*\)$'}}

  throttle.applied:
    - {call: '@EnableRateLimiting|RequireRateLimiting', unless: {aspnet.limiter-unused: application}}
    - {call: '(Check)?PasswordSignInAsync', where: {ARGS: 'true\s*\)$'}}
    - {name: 'GlobalLimiter|UseIpRateLimiting', everywhere: true, keywords: [GlobalLimiter, UseIpRateLimiting], guess: true}

  # A policy does nothing until the middleware is in the pipeline.
  aspnet.limiter-unused:
    - {call: 'app\.Run(Async)?', if: {aspnet.limiter-added: file}, unless: {aspnet.limiter-used: application}, keywords: [AddRateLimiter]}

  aspnet.limiter-added:
    - call: AddRateLimiter

  aspnet.limiter-used:
    - {call: UseRateLimiter, keywords: [UseRateLimiter]}

  throttle.skipped:
    - call: '@DisableRateLimiting|DisableRateLimiting'

  # Kestrel limits a body to 30 MB unless the limit is taken off.
  upload.read:
    - call: '@DisableRequestSizeLimit'

  body.limited:
    - {test: '\.Length\s*>\s*\w{2}'}

  signature.checked:
    - {call: FixedTimeEquals, tested: true}

  cookie.set:
    - {call: 'Response\.Cookies\.Append', capture: {COOKIE: 1, VALUE: 2}}

  jwt.signed:
    - {call: '^JwtSecurityToken', where: {ARGS: '\w:'}, where_not: {ARGS: '\bexpires:'}}

  random.weak:
    - call: '^Random(\(\)|\.Shared)\.Next\w*|Random\.Random\.Next\w*'

  random.strong:
    - call: 'RandomNumberGenerator\.\w+'

  # It refuses AllowAnyOrigin with credentials, but not a test that every origin passes.
  cors.open:
    - {call: SetIsOriginAllowed, where: {ARGS: '=>\s*true\s*\)$'}, if: {cors.credentials: around}}
    - {call: SetIsOriginAllowed, where: {ARGS: '=>\s*true\s*\)$', RECEIVER: AllowCredentials}}

  cors.credentials:
    - call: AllowCredentials

  certificate.unchecked:
    - {set: 'ServerCertificate(Custom)?ValidationCallback', where: {VALUE: '=>\s*true$|DangerousAcceptAny'}, unless: {certificate.optional: body}}

  aspnet.bound:
    - {text: '\[BindProperty[^\]]*\]\s*(\[[^\]]*\]\s*)*public [\w?<>]+ (?P<BOUND>\w+)'}

  hub.method:
    - {function: '\w+', where: {HEAD: '^(\[.*\]\s*)?public\b'}, where_not: {HEAD: override}, paths: ["*Hub.cs"]}
