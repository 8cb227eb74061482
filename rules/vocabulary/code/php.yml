# PHP's own functions, and the libraries that go with any framework.
languages: [php]
facts:
  value.carried:
    - call: '^(strval|rawurldecode|explode|join|ucfirst|mb_\w+|stripslashes|file_get_contents|dirname|vsprintf|strtr|Uri|subshell)'

  config.read:
    - call: '^(env|getenv|config)'
    - uses: '^_ENV'

  request.input:
    - uses: '^_FILES'
    - {string: '^php://input$'}

  handler:
    - {function: '\w+', where: {VALUE: '\$_(GET|POST|REQUEST|FILES)\b'}}

  caller.known:
    - uses: '^_SESSION'

  session.assigned:
    - {set: '^_SESSION\.(\w*_id|user\w*|uid|logged\w*|auth\w*|\w*admin)', where_not: {NAME: 'cart|basket|order|pending|mfa|otp', VALUE: '^(null|false)$'}}

  session.started:
    - call: 'Auth\.login\w*|createToken|security\.login'

  session.rotated:
    - call: '^session_regenerate_id|Auth\.(login\w*|attempt)'

  password.checked:
    - call: '^password_verify|Hash\.check'

  cookie.set:
    - {call: '^set(raw)?cookie', capture: {COOKIE: 1, VALUE: 2, SECURE: 6|secure, HTTPONLY: 7|httponly}}

  cookie.protected:
    - {fact: cookie.set, where: {HTTPONLY: '.'}, where_not: {SECURE: '^false$', HTTPONLY: '^false$'}}

  # Laravel's and Symfony's cookies are HttpOnly until they are told otherwise.
  cookie.opened-to-scripts:
    - {call: '^cookie|Cookie\.(make|queue|create)|^Cookie|\w+(\(\))?\.cookie', capture: {COOKIE: 1|name, HTTPONLY: 7|httpOnly}, where: {COOKIE: &credential 'remember|sess|auth|token|jwt', HTTPONLY: '^false$'}, where_not: {COOKIE: 'csrf|xsrf'}}
    - {call: withHttpOnly, where: {ARGS: 'false', MATCH: *credential}}
    - {set: 'http_only|cookie_httponly', where: {VALUE: '^(false|0)$'}}

  cookie.read:
    - {call: 'request(\(\))?\.(cookie|cookies\.get)|Cookie\.get', capture: {COOKIE: 1}}
    - uses: '^_COOKIE'

  random.token:
    - call: '^random_bytes|Str\.(random|uuid)|Uuid\.(uuid4|v4)'

  jwt.signed:
    - {call: '.*(issuedBy|relatedTo|withClaim)\(\)\.(\w+\(\)\.)*getToken', capture: {VALUE: receiver}}

  jwt.expiry:
    - call: expiresAt

  jwt.verified:
    - call: 'JWT\.decode'

  jwt.split:
    - {call: '^explode', where: {ARGS: '^\(["'']\.["'']'}}

  link.timeless:
    - {call: 'URL\.signedRoute|url\(\)\.signedRoute', where_not: {ARGS: 'now\(|expir'}}

  mail.sent:
    - call: 'Mail\..*(send|queue)|^mail|\w+\.notify'

  host.read:
    - call: 'request(\(\))?\.(getHost|getHttpHost|getSchemeAndHttpHost)'
    - string: '^HTTP_(X_FORWARDED_)?HOST$'

  command.run:
    - {call: '^subshell'}

  file.accessed:
    - {call: '^move_uploaded_file|^(copy|rename)', capture: {VALUE: 2}}

  archive.opened:
    - call: '^ZipArchive'

  archive.entry:
    - call: 'getNameIndex|statIndex'

  url.fetched:
    - {call: '^curl_init|\w*(client|guzzle|http)(\(\))?\.(get|post|head)', capture: {VALUE: 1}, where: {ARGS: '\$'}, where_not: {RECEIVER: 'redis|cache'}}
    - {call: '^curl_setopt', capture: {VALUE: 3}, where: {ARGS: CURLOPT_URL}}
    - {call: '^(file_get_contents|fopen|get_headers)', capture: {VALUE: 1}, where: {VALUE: 'ur[li]|link|feed'}}

  redirect.sent:
    - {call: '^header', capture: {VALUE: 1}, where: {VALUE: '^["'']Location:\s*(["'']|\{?\$)'}}

  html.built:
    - {call: '^response|^Response|getBody\(\)\.write', capture: {VALUE: 1}, if: {html.written: value}}

  object.revived:
    - {call: '^unserialize', capture: {VALUE: 1}, where_not: {ARGS: allowed_classes}}

  template.compiled:
    - {call: 'Blade\.render|\w*twig\.createTemplate', capture: {VALUE: 1}}

  xml.expanded:
    - {name: 'LIBXML_(NOENT|DTDLOAD)'}
    - {set: substituteEntities, where: {VALUE: '^true$'}}

  temp.created:
    - call: '^(tempnam|sys_get_temp_dir)'

  secret.saved:
    - {call: '^file_put_contents|^fwrite', where: {ARGS: ',.*(secret|passw|credential|token|private_?key|pem\b)'}}

  file.stored:
    - call: '\w+(\(\))?\.(store|storeAs|storePublicly|putFile|putFileAs)|^move_uploaded_file'

  file.erased:
    - call: 'Storage\.(disk\(\)\.)?delete\w*|clearMediaCollection|filesystem\.remove'

  csv.written:
    - call: '^fputcsv|\w*(csv|writer)\.insert(One|All)'

  formula.neutralised:
    - call: EscapeFormula

  certificate.unchecked:
    - {call: '^curl_setopt', where: {ARGS: 'SSL_VERIFY(PEER|HOST),\s*(false|0)'}, unless: {certificate.optional: body}}
    - {call: withoutVerifying, unless: {certificate.optional: body}}
    - {set: 'verify_peer|CURLOPT_SSL_VERIFYPEER', where: {VALUE: '^false$'}, unless: {certificate.optional: body}}

  temp.removed:
    - call: 'File\.delete\w*'
