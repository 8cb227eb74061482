# Koa, Hapi and Elysia. Koa's and Elysia's routes are spelled as in express.yml.
languages: [javascript]
facts:
  route:
    - {call: 'server\.route', where: {ARGS: '(?s)method:\s*(?P<VERBS>\[[^\]]*\]|\S+).*path:\s*["''](?P<PATH>[^"'']*)'}}

  route.prefix:
    - {set: prefix}

  handler:
    - {function: '\w+', where: {HEAD: '\(\s*ctx\b[^,()]*(,\s*next\b[^,()]*)?\)|\(\s*request\b[^,()]*,\s*h\b'}, keywords: [koa, Koa, hapi, ctx.body, ", h)"]}
    - fact: hapi.handler

  request.input:
    - uses: 'ctx\.(query|params|headers)|request\.payload'
    - {parameter: '^\{[^}]*\b(body|query|params)\b', if: {route: around}}
    - {parameter: '^\{[^}]*\b(payload|query|params)\b', if: {hapi.handler: around}, keywords: [", h)"]}

  request.body:
    - uses: 'request\.payload'

  cookie.set:
    - {call: 'h\.state|response\(\)\.state', capture: {COOKIE: 1, VALUE: 2}}

  # Koa sets HttpOnly by itself, and Secure on an encrypted connection.
  cookie.protected:
    - {fact: cookie.set, where: {RECEIVER: '^(ctx\.cookies|h)$'}, where_not: {ARGS: '(httpOnly|secure):\s*false'}}

  auth.checked:
    - {set: auth, where: {VALUE: '^["''{]'}, where_not: {VALUE: 'try|optional'}, if: {route: around}}
    - {call: 'server\.auth\.default', everywhere: true, keywords: [auth.default]}

  route.public:
    - {set: auth, where: {VALUE: '^false$'}}

  file.accessed:
    - {call: 'h\.file', capture: {VALUE: 1}, where: {ARGS: 'confine:\s*false'}}

  session.assigned:
    - {set: '^ctx\.session\.(\w*user\w*|accountId)', if: {session.in-store: application}}

  session.in-store:
    - {imports: 'koa-redis|koa-generic-session', keywords: [koa-redis, koa-generic-session]}

  redirect.sent:
    - {call: '^h\.redirect', capture: {VALUE: 1}}

  hapi.handler:
    - {function: handler, where: {HEAD: '\},\s*h\)'}}

  redirect.checked:
    - {call: 'some|find', tested: true, where: {ARGS: '==='}, guess: true}
