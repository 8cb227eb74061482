# aiohttp, Sanic, Tornado, Litestar, Bottle and Pyramid. Decorators on a router are spelled as in decorated-routes.yml.
languages: [python]
facts:
  route:
    - {call: '(router\.add_|^web\.)(?P<METHOD>get|post|put|patch|delete)', capture: {PATH: 1}}
    - {call: '@litestar\.(get|post|put|patch|delete)', capture: {PATH: 1|path}}
    - {function: '(?P<METHOD>get|post|put|patch|delete)', if: {tornado.handler: around}}

  tornado.handler:
    - {extends: '\w*Handler', keywords: [tornado]}

  middleware:
    - {call: '@web\.middleware', everywhere: true, keywords: [web.middleware]}
    - call: '@[\w.]+\.on_request'

  hook:
    - function: prepare

  request.input:
    - uses: 'request\.(query|match_info|rel_url|post|multipart)'
    - call: 'self\.get_(query_|body_)?arguments?'
    - uses: 'request\.forms'

  auth.checked:
    - uses: 'tornado\.web\.authenticated|aiohttp_security\.check_(authorized|permission)'

  csrf.exempted:
    - {set: require_csrf, where: {VALUE: '^False$'}, where_not: {PLACE: 'hook|api'}}

  cookie.authenticates:
    - {call: '@view_config', where: {ARGS: 'permission\s*='}}
