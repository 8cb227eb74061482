# Sinatra, Grape and Roda, whose routes are blocks.
languages: [ruby]
facts:
  route:
    - call: '^(?P<METHOD>get|post|put|patch|delete)'
      capture: {PATH: 1}
      where: {MATCH: '^\w+(\(?\s*(["'':][^\n]*?)?\)?\s+do\b|\(["''][^\n]*?\)\s*\{)'}
      where_not: {FILE: 'config/routes'}

  mount:
    - {call: '^(namespace|resources?|group|route_param)', capture: {PATH: 1}, where_not: {FILE: 'config/routes|\.rake$'}, keywords: [inatra, Grape]}

  sinatra.filter:
    - {call: '^(before|use)', where: {MATCH: '^before\b[^\n]*(\bdo\b|\{)|^use\b'}}

  # A filter may be for any of the file's routes, or of the class's that another file opens.
  wrapper.unknown:
    - {fact: route, where: {ARGS: '.'}, if: {sinatra.guarded: application}}

  sinatra.guarded:
    - {fact: sinatra.filter, if: {sinatra.refuses: function}, keywords: [before, "Rack::Auth"]}

  sinatra.refuses:
    - fact: auth.checked
    - fact: signature.checked
    - fact: request.refused
    - uses: 'Rack\.Auth'

  flow.ended:
    - call: '^(halt|redirect|error!)'

  request.input:
    - {uses: '^params', if: {route: around}}
    - uses: 'request\.env'
    - uses: '^r\.params'

  credential.read:
    - {uses: 'request\.env|^env', where: {NAME: '.'}, if: {sinatra.credential: block}}

  sinatra.credential:
    - string: '^HTTP_\w*(AUTHORIZATION|KEY|TOKEN)$'

  redirect.sent:
    - {call: '^(r\.)?redirect', capture: {VALUE: 1}, where: {ARGS: '\w'}, where_not: {FILE: 'config/routes'}}

  upload.read:
    - {string: '^:?tempfile$', if: {route: around}}

  cookie.set:
    - {call: 'response\.set_cookie', capture: {COOKIE: 1, VALUE: value|2}}

  cookie.cross-site:
    - {set: same_site, where: {VALUE: '^:none'}, keywords: [inatra]}

  route.exposed:
    - {fact: route.forgeable, if: {sinatra.unprotected: file}}

  sinatra.unprotected:
    - {call: '^(disable|set)', where: {ARGS: ':protection(, false)?$'}, if: {sinatra.has-sessions: file}, unless: {sinatra.same-site: file}}

  sinatra.has-sessions:
    - uses: '^session|Rack\.Session'

  sinatra.same-site:
    - {set: same_site, where: {VALUE: 'lax|strict'}}

  csrf.checked:
    - {call: '^use', where: {ARGS: 'AuthenticityToken|Csrf|HttpOrigin'}, everywhere: true, keywords: [AuthenticityToken, Csrf, HttpOrigin]}

  handler:
    - {call: '^route', where: {MATCH: '^route do \|r\|'}}
    - call: '^r\.(get|post|is|on)'
