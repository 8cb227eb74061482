# Express, and Fastify and Hono, which register routes in the same way.
languages: [javascript]
facts:
  route:
    - call: 'get|post|put|patch|delete|all'
      capture: {PATH: 1, HANDLER: last}
      where: {PATH: '^["''`][/*]', HANDLER: '=>|^(async )?function|^[\w.]+(\((?s:.*)\))?$'}
      where_not: {RECEIVER: '^$|axios|client|http|request|fetch|cache|^(this\.)?(ky|api\w+)$', FILE: '\.[jt]sx$|(^|/)(client|frontend|ui)/'}
      unless: {call.awaited: around}
    - {call: 'route\(\)\.(\w+\(\)\.)*(get|post|put|patch|delete|all)'}
    - {call: '(fastify|app|server|instance)\.route', where: {ARGS: '\bhandler\b'}}
    - {call: 'Deno\.serve|^serve', where: {ARGS: '^\(\s*async'}}

  # `await api.post("/orders", order)` sends a request; it does not serve one.
  call.awaited:
    - text: '\b(await|return|=>)\s+[\w.]+\.(get|post|put|patch|delete)(<[^()]*>)?\([^()]*\)'

  handler:
    - {function: '\w+', where: {HEAD: '\(\s*_?(req|request)\b[^,()]*,\s*_?(res|reply|response)\b|\(\s*c: Context\b'}}

  mount:
    - {call: 'use|route', capture: {PATH: 1}, where: {RECEIVER: '.'}, where_not: {ARGS: '^\(["''][^,]*\)$'}}
    - {call: '\w*(fastify|app|server|instance|scope|api)\w*\.register'}

  middleware:
    - {call: use, capture: {PATH: 1}, where: {RECEIVER: '.'}, ordered: true}
    - {call: '\w*(router|app)\.param'}
    - {call: addHook, where: {ARGS: '^\(.(onRequest|pre(Handler|Validation|Parsing))'}}
    - {call: register, capture: {PLUGIN: 1}, where: {PLUGIN: 'limit|csrf|auth|multipart'}, where_not: {PLUGIN: 'route', ARGS: 'global:\s*false'}}

  request.input:
    - uses: 'c\.req\.(query|queries|param|json|parseBody|formData|header|valid|text|arrayBuffer)'
    - {parameter: '^\w+', where_not: {MATCH: '^_?(req|res|next)'}, if: {param.loaded: around}}

  cookie.set:
    - {call: '^set(Signed)?Cookie', capture: {COOKIE: 2, VALUE: 3}}

  cookie.read:
    - {call: '^get(Signed)?Cookie', capture: {COOKIE: last}}

  upload.read:
    - call: '(\w*upload\w*|multer\(\))\.(single|array|fields|any)|busboy'
    - {call: 'req\.parseBody', if: {file.taken: body}}
    - {call: 'req\.pipe|pipeline', where: {MATCH: '^(req\.pipe\(|pipeline\(\s*req\b)(?s:.*)WriteStream'}}
    - {uses: 'req\.files\.\w+\.mv'}
    - {call: 'req\.parseBody', where: {PLACE: 'upload|avatar|photo|image|file|attach|import'}}

  body.limited:
    - set: 'fileSize|maxFileSize|maxSize'
    - call: bodyLimit

  auth.checked:
    - {call: 'passport\.authenticate', where_not: {ARGS: 'anonymous|^\(.session.|=>|function'}}
    - uses: '(express-jwt|hono\.(jwt|jwk|bearer-auth|basic-auth)|express-basic-auth|express-oauth2-jwt-bearer|connect-ensure-login|koa-jwt)(\.\w+)*$'
      where: {ARGS: '.'}
      where_not: {ARGS: 'credentialsRequired:\s*false|passthrough', NAME: 'sign|decode'}
    - uses: 'express-openid-connect\.requiresAuth|clerk\.[\w-]+\.(requireAuth|ClerkExpressRequireAuth)|(req|request)\.jwtVerify'

  session.assigned:
    - {set: '^(req|request)\.session\.(\w*(user|account|customer|member|admin|staff|uid|logged|authenticated)\w*|\w+Id)', unless: {session.in-cookie: application}}
    - {set: '^session\.(user\w*|accountId)', where: {FILE: controller}, unless: {session.in-cookie: application}}
    - {call: '(req|request)\.session\.set', where: {ARGS: '^\(.(user|account|uid)'}, unless: {session.in-cookie: application}}

  session.in-cookie:
    - {imports: 'cookie-session|iron-session.*|@fastify/secure-session|client-sessions', keywords: [-session]}

  session.started:
    - call: 'req\.log[iI]n'

  session.rotated:
    - call: 'req\.log[iI]n'

  wrapper.unknown:
    - uses: '\w+$'
      where_not: {NAME: '^(async|await|function|get|post|put|patch|delete|all)$|limit|throttl|valid|upload|json|urlencoded|raw|cors|csrf|cache|body|query|param|schema'}
      if: {middleware.listed: around}
      guess: true
    - {fact: route, where: {FILE: '^(?P<FOLDER>.*)/[^/]*$'}, if: {fastify.hooked: application}, same: FOLDER, guess: true, keywords: [export default, module.exports]}

  request.body:
    - uses: 'c\.req\.(json|parseBody)'

  # What stands between a route's path and its handler.
  middleware.listed:
    - text: '\(\s*["''`][/*][^,\n]*,\s*([\w.]+(\([^()]*\))?,\s*)+'

  param.loaded:
    - call: '\w*(router|app)\.param'

  cookie.authenticates:
    - {fact: route, if: {express.session-read: request}}

  express.session-read:
    - uses: 'req(uest)?\.(session|isAuthenticated)|ctx\.session'

  fastify.hooked:
    - {call: addHook, where: {FILE: '^(?P<FOLDER>.*)/[^/]*$'}, paths: ["autohooks.*", "_hooks.*"], keywords: [addHook]}
