# FastAPI and Starlette.
languages: [python]
facts:
  route:
    - {call: '@[\w.]+\.websocket|add_api_route', capture: {PATH: 1|path}}

  mount:
    - {call: include_router, capture: {PATH: prefix}}

  middleware:
    - call: 'add_middleware|@[\w.]+\.middleware'

  # A dependency is handed parts of the request as a route is.
  handler:
    - {function: '\w+', where: {HEAD: '\b(Header|Cookie|Security)\(|Depends\(\w*(oauth|bearer|security|scheme)|: Request\b'}, where_not: {HEAD: '^@'}}

  request.input:
    - parameter: '\b(Header|Cookie|Security)\(|Depends\(\w*(oauth|bearer|security|scheme)'
    - text: '\brequest\.(query_params|path_params|body|headers)\b'

  cookie.read:
    - {parameter: '^(?P<COOKIE>\w+)\b.*\bCookie\(', where_not: {MATCH: alias}}
    - {call: Cookie, where: {ARGS: alias}, capture: {COOKIE: alias}}

  upload.read:
    - parameter: '\bUploadFile\b|\bFile\('

  auth.checked:
    - call: 'Security|HTTPBearer|HTTPBasic|OAuth2\w+Bearer|APIKey(Header|Cookie|Query)|@requires'
    - {call: Depends, where: {ARGS: 'user|admin|auth|token|key|role|permission|staff|principal|member|require|verify'}, where_not: {ARGS: 'optional|service|repo|manager|form'}}
    - parameter: ':\s*(Current\w+|\w*(Admin|Auth|Staff)\w*(User|Dep)\w*|UserDep)\b'

  host.read:
    - text: '\brequest\.(base_url|url_for|url\.(hostname|netloc))\b'

  host.checked:
    - {name: TrustedHostMiddleware, everywhere: true, keywords: [TrustedHostMiddleware]}
