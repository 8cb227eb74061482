# Symfony and Slim, and the requests of PSR-7. Controllers' methods are found as in laravel.yml.
languages: [php]
facts:
  route:
    - {call: '@Route', capture: {PATH: 1|path, VERBS: methods}, if: {php.method: around}}
    - {call: '^(app|group|router)\.(?P<METHOD>get|post|put|patch|delete|any)', capture: {PATH: 1}, where: {PATH: '^["''](/|["''])', ARGS: ','}}

  symfony.routed:
    - call: '@Route'

  php.method:
    - function: '\w+'

  route.prefix:
    - {call: '@Route', capture: {PATH: 1|path}}

  route.writes:
    - {fact: route, where: {VERBS: 'post|put|patch|delete'}}

  mount:
    - {call: '^(app|group)\.group', capture: {PATH: 1}}

  handler:
    - {function: '\w+', where: {HEAD: '\(\s*\\?[\w\\]*Request(Interface)? \$\w+'}}

  middleware:
    - call: '@IsGranted'
    - {call: '^app\.add(Middleware)?'}

  decorator.inert:
    - call: '@(Route|Map\w+|CurrentUser|Template|Cache|AsController|Autowire|SensitiveParameter)'

  # `access_control` in security.yaml, and middleware that is added to a Slim route, are not followed.
  wrapper.unknown:
    - {fact: route, where: {NAME: '^@Route$|^(app|group|router)\.'}, where_not: {PLACE: hook}, unless: {symfony.checks-by-hand: file}}

  symfony.checks-by-hand:
    - fact: symfony.granted

  symfony.granted:
    - {call: '@IsGranted|denyAccessUnlessGranted', where_not: {ARGS: PUBLIC_ACCESS}}
    - {call: 'isGranted', tested: true}

  auth.checked:
    - fact: symfony.granted

  role.required:
    - {fact: symfony.granted, where: {ARGS: 'ROLE_'}, where_not: {ARGS: 'ROLE_USER'}}

  owner.compared:
    - {fact: symfony.granted, where: {ARGS: ','}}

  caller.known:
    - call: '(this|security)\.getUser'
    - parameter: 'CurrentUser'
    - {call: 'request\.getAttribute', where: {ARGS: 'user|member|account'}}

  request.refused:
    - call: 'createAccessDeniedException|^AccessDenied\w*Exception'

  object.served:
    - {parameter: '^(#\[MapEntity.*\] )?(?P<MODEL>\w+) \$', if: {symfony.routed: body, symfony.entity: file}, same: MODEL}

  symfony.entity:
    - imports: '.*\.Entity\.(\w+\.)*(?P<MODEL>\w+)'

  data.written:
    - call: '\w*(em|manager)(\(\))?\.(persist|flush)'

  request.input:
    - uses: 'request\.(request|attributes|headers|cookies|files|toArray|getPayload|getQueryParams|getParsedBody|getBody|getHeaderLine|getUploadedFiles|getCookieParams)'
    - call: getClientFilename
    - parameter: '#\[Map(Query\w+|RequestPayload)|^array \$args$'
    - {parameter: '^\??string \$\w+', if: {symfony.routed: body}}

  session.assigned:
    - {call: 'session(\(\))?\.(set|put)|getSession\(\)\.set', capture: {KEY: 1}, where: {KEY: 'user|account|member|customer|admin|staff|uid|logged'}}

  session.rotated:
    - call: '\w*session(\(\))?\.(migrate|invalidate|regenerate\w*)'

  password.checked:
    - call: isPasswordValid

  throttle.applied:
    - {call: 'isAccepted|ensureAccepted'}
    - {uses: '\w*(throttl|rate_?limit)\w*\.\w+$', guess: true}

  csrf.checked:
    - {call: 'isCsrfTokenValid|isTokenValid', tested: true}
    - call: '@IsCsrfTokenValid'

  csrf.exempted:
    - {set: csrf_protection, where: {VALUE: '^false$'}, where_not: {FILE: 'search|filter|api'}}

  cookie.authenticates:
    - {set: csrf_protection, unless: {form.only-reads: body}}

  form.only-reads:
    - {string: '^GET$'}

  redirect.sent:
    - {call: '^this\.redirect|^RedirectResponse', capture: {VALUE: 1}}

  file.accessed:
    - {call: '^BinaryFileResponse|^this\.file|\w*filesystem\.(dumpFile|remove|readFile)|moveTo', capture: {VALUE: 1}}

  query.sent:
    - {call: '(execute(Query|Statement)|create(Native)?Query|fetch(All|One|First)?(Associative|Column|Numeric)?)', capture: {VALUE: 1}, if: {sql.written: value}}
    - {call: '(and|or)?(Where|Having)', capture: {VALUE: 1}, where: {VALUE: '^"[^"]*\$|["'']\s*\.\s*\$|^sprintf'}, keywords: [QueryBuilder]}
    - {call: '(add)?OrderBy', where: {ARGS: '\$'}, keywords: [QueryBuilder]}

  url.fetched:
    - {call: '\w*(client|http)\w*\.request', capture: {VALUE: 2}}

  request.segment:
    - {parameter: '^\??string \$\w+', if: {symfony.routed: body}, unless: {symfony.any-text: body}}

  symfony.any-text:
    - {call: '@Route', where: {ARGS: '\.[+*]'}}

  hook:
    - function: process

  owner.scoped:
    - {fact: symfony.granted, where: {ARGS: ','}}
