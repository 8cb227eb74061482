# Spring MVC and Spring Security.
languages: [java]
facts:
  framework.unknown:
    - imports: 'io\.(micronaut\.http\.annotation|javalin|vertx\.ext\.web)\..*'

  route:
    - {call: '@(?P<METHOD>Get|Post|Put|Patch|Delete)Mapping', capture: {PATH: 1|value|path}, unless: {spring.client: file}}
    - call: '@RequestMapping'
      capture: {PATH: 1|value|path, VERBS: method}
      if: {spring.method: around}
      unless: {spring.client: file}

  spring.method:
    - function: '\w+'

  spring.client:
    - call: '@FeignClient'

  route.prefix:
    - {call: '@RequestMapping', capture: {PATH: 1|value|path}}

  middleware:
    - fact: spring.method-rule

  decorator.inert:
    - call: |
        @(\w+Mapping|PathVariable|Request(Param|Body|Header|Part)|CookieValue|ModelAttribute|Response(Body|Status)|Valid(ated)?|Override|
        Transactional|Operation|Parameter|Schema|Content|Tag|Not\w+|Nullable|Min|Max|Size|Pattern|SuppressWarnings|Deprecated|AuthenticationPrincipal)

  # A filter, an interceptor or an aspect may guard any route.
  wrapper.unknown:
    - {fact: route, if: {spring.intercepted: application}}
    - {fact: route, if: {spring.own-annotation: function}}
    - {fact: route, if: {spring.takes-key: body}}
    - {fact: route, if: {request.refused: function}}

  spring.intercepted:
    - extends: 'OncePerRequestFilter|GenericFilterBean|(Async)?HandlerInterceptor\w*|(Web|Http)?Filter'
      where: {VALUE: 'UNAUTHORIZED|FORBIDDEN|\b40[13]\b|throw |sendRedirect|return false'}
      keywords: [OncePerRequestFilter, GenericFilterBean, HandlerInterceptor, implements Filter, WebFilter]

  spring.takes-key:
    - parameter: '\bString \w*(apiKey|token|secret|authorization)'

  spring.own-annotation:
    - {call: '@\w*(auth|admin|role|perm|secur|login|access|require|check|guard)\w*', where_not: {NAME: 'Constructor|PreAuthorize|Principal|^@Secured|RolesAllowed|Requirement'}}

  route.public:
    - call: '@PermitAll'
    - {call: '@PreAuthorize', where: {ARGS: 'permitAll|isAnonymous'}}

  # A method's own annotation takes the place of its class's.
  auth.skipped:
    - fact: route.public

  # Who is calling.
  auth.checked:
    - {fact: spring.method-rule, where: {MATCH: 'authenticated|Role|Authority|Secured'}, where_not: {ARGS: '\bor\b|\|\||!|\bnot\b'}, if: {spring.method-security: application}}
    - {fact: spring.method-rule, guess: true}
    - {call: 'any(Request|Exchange)\(\)\.(authenticated|fullyAuthenticated|has\w+|denyAll)', where_not: {CONDITION: '.'}, unless: {spring.conditional: file}, everywhere: true, keywords: [anyRequest, anyExchange]}
    - {call: 'authenticated|has(Any)?(Role|Authority)|access', where: {RECEIVER: '(Matchers|anyRequest|anyExchange)\(\)$'}, everywhere: true, keywords: [Matchers, anyRequest, anyExchange], guess: true}

  spring.method-rule:
    - {call: '@(PreAuthorize|Secured|RolesAllowed)', where_not: {ARGS: 'permitAll|isAnonymous'}}

  # Without it, those annotations do nothing.
  spring.method-security:
    - {call: '@Enable(Global|Reactive)?MethodSecurity', keywords: [MethodSecurity]}

  spring.conditional:
    - call: '@(Profile|Conditional\w*|Order)|securityMatchers?|http\.(ant|request|mvc)Matcher'

  # Without a PATH, any path may be exempt.
  path.exempt:
    - {text: '"(?P<PATH>/[^"]*)"', if: {spring.opened: around}}
    - {fact: spring.opened, where_not: {MATCH: 'dispatcherType|^\w+\((\s*(HttpMethod\.)?(?-i:GET|POST|PUT|PATCH|DELETE),)?(\s*"/[^"]*",?)+\s*\)|^\w+\(\s*(HttpMethod\.)?OPTIONS\b'}}

  spring.opened:
    - text: '\b(\w+Matchers|ignoring)\(([^()]|\(([^()]|\([^()]*\))*\))*\)\s*\.(permitAll|anonymous|access|\w+Matchers\b[^;]*)'

  caller.known:
    - parameter: '@(AuthenticationPrincipal|Current\w+)|^(final )?(Principal|Authentication|\w+AuthenticationToken) '
    - call: 'getAuthentication|getUserPrincipal|get(Authenticated|Current)User\w*'

  role.required:
    - {fact: spring.method-rule, where: {MATCH: 'Role|Authority|Secured'}, where_not: {ARGS: 'USER\W*\)$|\bor\b|\|\||!|\bnot\b'}, if: {spring.method-security: application}}
    - {call: '@P(re|ost)Authorize', where: {ARGS: '#|@|returnObject|hasPermission|admin'}, guess: true}

  owner.used:
    - {call: '.*\.(find|get|delete|exists)\w*By\w*(User|Owner|Tenant|Account|Author|Customer|Org)\w*', if: {caller.known: chain}}

  # What a service does with an id is not known from its name.
  object.shared:
    - {fact: object.requested, where: {RECEIVER: 'service|facade'}}

  owner.scoped:
    - call: '.*\.(find|get|delete|exists)\w*By\w*(User|Owner|Tenant|Account|Author|Customer)\w*'

  # What a request sends, and where it goes.
  request.input:
    - {parameter: '@(RequestParam|PathVariable|RequestBody|RequestHeader|CookieValue|ModelAttribute)\b', where_not: {MATCH: MultipartFile}}
    - call: '(request|req)\.get(Parameter|Header|QueryString)|getOriginalFilename'

  request.segment:
    - parameter: '@PathVariable\b'

  input.numeric:
    - parameter: '\b(?-i:int|long|double|boolean|Integer|Long|Double|Boolean|UUID|BigDecimal|Local\w+|Instant)>? \w+$'
    - call: '(Integer|Long|Double)\.(parse\w+|valueOf)|UUID\.fromString'

  # The type of an object's field is not known, and an enumeration is not told from a class.
  input.escaped:
    - &not-text {parameter: '@(Request(Param|Header)|Path)\w*', where_not: {MATCH: '\bString>? \w+$'}}
    - &patterned {parameter: '@Pattern'}
    - &validated {parameter: '@Valid', if: {spring.patterned: application}}
    - &field {fact: field.not-text}

  input.harmless:
    - *not-text
    - *patterned
    - *validated
    - *field
    - call: 'replaceAll|getFileName'

  spring.patterned:
    - {call: '@Pattern', keywords: ["@Pattern"]}

  input.listed:
    - {call: 'contains(Key)?', tested: true, where: {RECEIVER: '(?-i:[A-Z_]{4,})|allow|valid|permit|\.of\(\)$'}, where_not: {RECEIVER: 'block|deny|black|forbid'}}
    - {call: matches, tested: true, guess: true}

  value.carried:
    - call: 'format(ted)?|concat|append|join|String\.valueOf|^(File|URL|URI|String(Builder)?|(FileSystem|Url)Resource)|Paths\.get|Path\.of|resolve|URI\.create|cleanPath|requireNonNull|orElse'

  value.iterated:
    - call: 'map|flatMap|filter|forEach|ifPresent\w*'

  request.body:
    - {parameter: '@(RequestBody|ModelAttribute)\b.*\b(?P<MODEL>\w+) \w+$', if: {spring.entity: application}, same: MODEL}
    - {parameter: '@RequestBody\b.*\b(Map<String, ?Object>|JsonNode) \w+$'}

  spring.entity:
    - {call: '@(Entity|Document)', where: {FUNCTION: '(?P<MODEL>\w+)$'}, unless: {spring.fields-held: file}}

  spring.fields-held:
    - name: 'JsonIgnore\w*|READ_ONLY'

  query.sent:
    - {call: 'create(Native|SQL)?Query|prepareStatement|(\w*jdbc\w*)\.(query\w*|update|execute|sql)|(stmt|statement)\.execute\w*', capture: {VALUE: 1}}

  command.run:
    - {call: 'getRuntime\(\)\.exec', capture: {VALUE: 1}, where_not: {VALUE: '^new '}}
    - {call: 'ProcessBuilder|command|exec', where: {ARGS: '"(/bin/)?(ba)?sh",\s*"-c",\s*([^"\s]|"[^"]*"\s*(\+|\.(formatted|concat|replace)\())'}}
    - {call: parseExpression, capture: {VALUE: 1}}

  file.accessed:
    - {call: 'Files\.(read\w+|write\w*|new\w+|delete\w*|lines)|^File(In|Out)putStream|^FileSystemResource|transferTo', capture: {VALUE: 1}}
    - {call: 'Files\.(copy|move)', capture: {VALUE: 2}}

  path.resolved:
    - call: 'getCanonical(Path|File)|toRealPath'

  archive.opened:
    - call: '^(Zip|Jar|TarArchive|ZipArchive)(InputStream|File)'

  archive.entry:
    - call: '(\w*entry|e|ze)\.getName'

  url.fetched:
    - {call: '\w*restTemplate\.(\w+For\w+|exchange)|Jsoup\.connect', capture: {VALUE: 1}}
    - {call: '(newBuilder|get|post)\(\)\.uri|HttpRequest\.newBuilder', capture: {VALUE: 1}}
    - {call: 'open(Stream|Connection)', capture: {VALUE: receiver}}

  url.checked:
    - {call: 'is(Loopback|SiteLocal|LinkLocal)Address', tested: true}

  host.compared:
    - {call: 'contains|equals(IgnoreCase)?', tested: true, where: {MATCH: 'getHost\(\)'}, where_not: {MATCH: 'localhost|block|deny|black'}}

  redirect.sent:
    - {call: 'sendRedirect|^RedirectView', capture: {VALUE: 1}}
    - inserted: '^redirect:$'

  # Sessions, tokens and other sites. Spring Security asks for a CSRF token until it is told not to.
  csrf.exempted:
    - {call: 'csrf\(\)\.disable'}
    - {call: csrf, where: {ARGS: 'disable'}}
    - {call: 'ignoring(Request|Ant)Matchers', if: {path.for-browsers: value}}

  cookie.authenticates:
    - {call: 'formLogin|oauth2Login|rememberMe', where_not: {ARGS: disable}, unless: {spring.stateless: body}}

  spring.stateless:
    - name: 'STATELESS'
    - call: 'formLogin\(\)\.disable'

  password.checked:
    - call: '\w*authenticationManager\.authenticate'

  signature.checked:
    - {call: 'MessageDigest\.isEqual', tested: true}

  jwt.signed:
    - {call: 'Jwts\.builder\(\)\.(\w+\(\)\.)*compact|JWT\.create\(\)\.(\w+\(\)\.)*sign', capture: {VALUE: receiver}}

  random.weak:
    - call: '^Random\(\)\.next\w+|util\.Random\.\w+\.next\w+|ThreadLocalRandom\.current\(\)\.next\w+|RandomStringUtils\.insecure\(\)\.\w+'

  random.strong:
    - call: 'SecureRandom.*|UUID\.randomUUID'

  # Spring refuses `*` as an origin with credentials, but not as a pattern.
  cors.open:
    - {call: '(set|add)?AllowedOriginPatterns?', where: {ARGS: '"(https?://)?\*"[^"]*$'}, if: {cors.credentials: body}}
    - {call: '@CrossOrigin', where: {ARGS: '(?s)originPatterns\s*=\s*\{?"\*".*allowCredentials\s*=\s*"true"'}}

  cors.credentials:
    - {call: '(set)?AllowCredentials', where: {ARGS: '^\(true'}}

  session.assigned:
    - &fixed {call: 'sessionFixation(\(\)\.none)?', where: {MATCH: '\bnone\b[^;]{0,4}$'}}

  identity.proved:
    - *fixed

  record.filled:
    - {call: 'BeanUtils\.copyProperties', capture: {VALUE: 1}, where: {ARGS: '^\([^,]*,[^,]*\)$'}}
    - {call: 'updateValue|readerForUpdating\(\)\.readValue', capture: {VALUE: last}}

  model.owned:
    - {name: '(?-i:(owner|user|tenant|customer|account)(Id)?)', where: {FUNCTION: '^(?P<MODEL>\w+)$'}, keywords: ["@Entity", "@Document"]}

  object.fetched:
    - {call: '(?P<MODEL>\w+?)s?(Repo\w*)?\.(findById|deleteById|getReferenceById)', capture: {VALUE: 1}}
