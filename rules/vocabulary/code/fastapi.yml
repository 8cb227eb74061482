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
    - uses: 'request\.(query_params|path_params|body|headers)'

  cookie.read:
    - {parameter: '^(?P<COOKIE>\w+)\b.*\bCookie\(', where_not: {MATCH: alias}}
    - {call: Cookie, where: {ARGS: alias}, capture: {COOKIE: alias}}

  upload.read:
    - parameter: '\bUploadFile\b|\bFile\('

  auth.checked:
    - uses: 'starlette\.authentication\.requires'
    - {call: 'fastapi_users\.current_user', where_not: {ARGS: 'optional\s*=\s*True'}}
    - {uses: '\w*(user|admin|auth|token|key|role|permission|staff|principal|member|require|verify)\w*$', where_not: {NAME: 'optional|service|repo|manager|form|scheme'}, if: {dependency.named: around}, guess: true}
    - {uses: '(?-i:Current\w+|\w*(Admin|Auth|Staff)\w*(User|Dep)\w*|UserDep)$', guess: true}

  host.read:
    - uses: 'request\.(base_url|url_for|url\.(hostname|netloc))'

  host.checked:
    - {uses: TrustedHostMiddleware, everywhere: true, keywords: [TrustedHostMiddleware]}

  request.body:
    - {parameter: ':\s*(dict|Dict)\b', if: {route: body}, where_not: {MATCH: Depends}}

  credential.read:
    - parameter: '^\w*(authorization|key|token|secret)\w*\b.*\bHeader\(|\bSecurity\(|Depends\(\w*(oauth|bearer|security|scheme|basic|key_header)|:\s*\w*TokenDep\b'

  caller.known:
    - {parameter: '(Depends|Security)\([\w.]*(user|admin|auth|principal|member|require|claims)|:\s*(Current\w+|\w*(Admin|Auth|Staff)\w*(User|Dep)\w*|UserDep)\b', where_not: {MATCH: 'service|repo|manager|form|oauth'}}

  dependency.named:
    - call: 'Depends|Security'
