# Echo and Fiber. Routes, groups and middleware are spelled as in chi.yml.
languages: [go]
facts:
  handler:
    - {function: '\w+', where: {HEAD: '\(\w+ \*?(echo\.Context|fiber\.Ctx)\)|\) (echo\.(Handler|Middleware)Func|fiber\.Handler) $'}}

  request.input:
    - call: '(c|ctx)\.(QueryParams?|Params|FormValue|BodyParser|QueryParser|Body|Cookies)|(c|ctx)\.Request\(\)\.Header\.Get'

  credential.read:
    - {call: '(c|ctx)\.Get', where: {ARGS: 'authorization|api-key'}}

  cookie.set:
    - {call: 'fiber\.Cookie', capture: {COOKIE: Name, VALUE: Value}, where: {ARGS: Value}}

  cookie.read:
    - {call: '(c|ctx)\.Cookies', capture: {COOKIE: 1}}

  file.accessed:
    - {call: '(c|ctx)\.(SendFile|Download|Attachment|Inline)', capture: {VALUE: 1}}
    - {call: '(c|ctx)\.SaveFile', capture: {VALUE: 2}}

  redirect.sent:
    - {call: '(c|ctx)\.Redirect(\(\)\.To)?', capture: {VALUE: 1}, where_not: {VALUE: 'Status|^\d'}}

  body.limited:
    - call: 'middleware\.BodyLimit\w*'
    - {call: 'fiber\.New', everywhere: true, keywords: [fiber.New]}  # 4 MB unless it is told otherwise

  csrf.checked:
    - call: 'middleware\.CSRF\w*|csrf\.New'

  response.sent:
    - call: 'echo\.NewHTTPError|fiber\.NewError|(c|ctx)\.NoContent'
