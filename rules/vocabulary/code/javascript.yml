# Node's standard library, the web platform, and the libraries that go with any framework.
languages: [javascript]
facts:
  framework.unknown:
    - imports: 'sails|@feathersjs/.*|@loopback/.*'

  value.carried:
    - call: 'String|Number|parseInt|BigInt|ObjectId|URL|URLSearchParams|Request|decodeURI(Component)?|concat|push|eq|and'
    - call: 'join|resolve|normalize|parse|safeParse|parseAsync|Object\.(assign|fromEntries)|Buffer\.from|Uint8Array|SignJWT'
    - call: 'Math\.(floor|round|ceil|trunc)|charAt|Array\.from|btoa|Object\.(keys|entries|values)'
    - call: 'encodeURI|format|realpath(Sync)?|atob|expandHome\w*'

  hook:
    - function: constructor

  config.read:
    - uses: '(env|config)\.\w+'
    - call: 'env\.get|config(Service)?\.get'

  request.input:
    - uses: '_?(req|request)\.(query|body|params|files?|headers|cookies|json|formData|text|arrayBuffer)'
    - call: 'searchParams\.get|(req|request)\.(get|header)'
    - {call: '(form|formData|data)\.get(All)?', if: {handler: body}}

  cookie.set:
    - {call: '(res|response|reply|\w+\(\))\.(cookie|setCookie)|\w*(cookie|jar)\w*(\(\))?\.set|cookie\.serialize', capture: {COOKIE: 1, VALUE: 2}, where_not: {COOKIE: '^\{'}}
    - {call: '\w*(cookie|jar)\w*(\(\))?\.set', where: {ARGS: '^\(\s*\{'}, capture: {COOKIE: 1}}
    - {call: 'setHeader|headers\.(set|append)', where: {ARGS: '^\(.Set-Cookie.,\s*.\w+='}, capture: {COOKIE: 2, VALUE: 2}}

  cookie.read:
    - {uses: '\w+\.(signed)?cookies\.(?P<COOKIE>\w+)', where_not: {ARGS: '.'}}
    - text: '\.(signedC|c)ookies(\?\.)?\[(?P<COOKIE>[^\]]+)\]'
    - {call: '\w*(cookie|jar)\w*(\(\))?\.get', capture: {COOKIE: 1}}
    - {set: _, where: {VALUE: 'cookies$'}}
    - uses: 'headers\.cookie'
    - {call: 'headers\.get', where: {ARGS: '^\(.cookie.\)$'}}

  jwt.signed:
    - call: '(jwt|jsonwebtoken|jwtService)\.sign(Async)?|jwtSign'
    - {call: 'SignJWT\(\)\..*sign', capture: {VALUE: receiver}}
    - {call: 'hono\.jwt\.sign|fastify\.jwt\.sign'}
    - {call: 'createSigner'}

  jwt.expiry:
    - {set: expiresIn, unless: {jwt.payload: around}}
    - call: '.*setExpirationTime'

  jwt.default-expiry:
    - {set: 'signOptions|sign', where: {VALUE: expiresIn}, keywords: [signOptions, expiresIn]}

  jwt.verified:
    - {call: '(jwt|jsonwebtoken|jwtService)\.verify(Async)?|jwtVerify|compactVerify|verifyIdToken', where_not: {ARGS: 'ignoreExpiration:\s*true'}}
    - call: 'hono\.jwt\.verify|auth(\(\))?\.verifySessionCookie'

  jwt.unverified:
    - {call: '(jwt|jsonwebtoken|jwtService)\.decode|jwt_?Decode|decodeJwt|hono\.jwt\.decode|createDecoder\(\)', capture: {VALUE: 1}, where_not: {NAME: next-auth}}
    - {call: '(jwt|jsonwebtoken|jwtService)\.verify(Async)?', capture: {VALUE: 1}, where: {ARGS: 'ignoreExpiration:\s*true'}}

  password.checked:
    - call: 'bcrypt\w*\.compare(Sync)?|argon2\.verify|password\.verify'
    - {call: 'passport\.authenticate', where: {ARGS: '^\(.local'}}
    - {call: '^(compare|verify)', where: {ARGS: 'password'}}

  file.accessed:
    - {call: '(read|write|append)File(Sync)?|create(Read|Write)Stream|(unlink|readdir|rmdir|rm)(Sync)?|Bun\.(file|write)|^fs\w*(\.promises)?\.open(dir)?(Sync)?', capture: {VALUE: 1}}
    - {call: '(res|reply)\.(sendFile|download)', capture: {VALUE: 1}, where_not: {ARGS: ',\s*\{[^}]*\broot\b', RECEIVER: reply}}
    - {call: 'fs\w*(\.promises)?\.(rename|copyFile)(Sync)?', capture: {VALUE: 2}}
    - {call: mv, capture: {VALUE: 1}}
    - {call: '^(copyFile|rename|cp)(Sync)?|fs\w*\.(copyFile|cp|rename|remove|readJson|outputFile)(Sync)?|Deno\.(read|write)(Text)?File', capture: {VALUE: 1}}

  archive.opened:
    - imports: 'adm-zip|unzipper|yauzl\S*|jszip|tar-stream|fflate'

  archive.entry:
    - uses: 'entryName|(entry|header|file)\.(path|fileName|name)|zip\.files'

  data.inflated:
    - {call: '(gunzip|inflate|inflateRaw|unzip|brotliDecompress)(Sync|Async)?|AdmZip|JSZip\.loadAsync', capture: {VALUE: 1}}

  url.fetched:
    - {call: '^fetch|^(axios|got|ky|needle|superagent|httpService|this\.http\w*)(\.(get|post|put|head))?|https?\.(get|request)|undici\.\w+|page\.goto', capture: {VALUE: 1}, where_not: {VALUE: '^\{'}}
    - {set: url, if: {http.called: around}}
    - {call: '^(\$fetch|ofetch|nodeFetch|fetchWithTimeout)|node-fetch|parser\.parseURL|axios\.(patch|delete)|^request\.(get|post)', capture: {VALUE: 1}, where_not: {VALUE: '^\{'}}

  http.called:
    - {call: '^(axios|got)(\.request)?', where: {ARGS: '^\(\s*\{'}}

  redirect.sent:
    - {call: '(res|reply|response|res\.status\(\))\.redirect', capture: {VALUE: last}, where_not: {VALUE: '^\d+$', RECEIVER: '(?-i)^Response'}}
    - {call: '^(redirect|permanentRedirect)|(c|ctx|reply|NextResponse|Response)\.redirect', capture: {VALUE: 1}}

  host.read:
    - uses: 'req(uest)?\.host(name)?|headers\.(host|origin)|ctx\.(host|origin)'

  value.decoded:
    - {call: 'parse|safeParse|parseAsync|Object\.(assign|fromEntries)|URLSearchParams', where_not: {RECEIVER: '^(url|path|marked)$'}}

  value.iterated:
    - call: 'map|forEach|flatMap|filter|some|every|find'

  value.dropped:
    - uses: 'length'
    - {call: map, where: {ARGS: '^\((\(\)|\(?_\w*(, \w+)?\)?) =>|=>\s*["'']\?'}}

  request.body:
    - uses: '_?(req|request)\.(body|json)'

  # `expiresIn` is an option. Among the claims it does nothing.
  jwt.payload:
    - text: '\.sign(Async)?\(\s*\{[^{}]*\}'
