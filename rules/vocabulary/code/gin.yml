# Routes, groups and middleware are spelled as in chi.yml.
languages: [go]
facts:
  route:
    - {call: Any, capture: {PATH: 1}, where: {PATH: '^"/'}}
    - {call: '(?-i:GET|POST|PUT|PATCH|DELETE)', capture: {PATH: 1}, where: {PATH: '^"($|[^/])'}}

  handler:
    - {function: '\w+', where: {HEAD: '\(\w+ \*gin\.Context\)|\) gin\.HandlerFunc $'}}

  request.input:
    - call: '(c|ctx)\.((Default|Get)?(Query|PostForm)|Param|GetHeader|FormFile|Cookie|GetRawData|(Should)?Bind\w*)'

  cookie.set:
    - {call: '(c|ctx)\.SetCookie', capture: {COOKIE: 1, VALUE: 2, SECURE: 6, HTTPONLY: 7}, where_not: {ARGS: ', -1,'}}

  cookie.protected:
    - {fact: cookie.set, where: {HTTPONLY: '.'}, where_not: {SECURE: '^false$', HTTPONLY: '^false$'}}

  cookie.cross-site:
    - {call: SetSameSite, where: {ARGS: NoneMode}, keywords: [SameSiteNoneMode]}

  file.accessed:
    - {call: '(c|ctx)\.File(Attachment)?', capture: {VALUE: 1}}

  redirect.sent:
    - {call: '(c|ctx)\.Redirect', capture: {VALUE: 2}}
