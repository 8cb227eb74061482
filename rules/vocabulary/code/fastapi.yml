# FastAPI and Starlette. Routes that are declared with `@router.get` and the like are in flask.yml, which spells them alike.
languages: [python]
facts:
  route:
    - {call: '@[\w.]+\.(api_route|websocket)|add_api_route', capture: {PATH: 1|path}}

  mount:
    - {call: include_router, capture: {PATH: prefix}}

  middleware:
    - call: 'add_middleware|@[\w.]+\.middleware'

  cookie.read:
    - parameter: '^(?P<COOKIE>\w+)\b.*\bCookie\('
      where_not: {MATCH: alias}
    - {call: Cookie, where: {ARGS: alias}, capture: {COOKIE: alias}}

  upload.read:
    - parameter: '\bUploadFile\b|\bFile\('
