# Java's standard library, servlets, and the libraries that go with any framework.
languages: [java]
facts:
  config.read:
    - call: 'System\.getenv|getProperty'

  value.carried:
    - call: 'URLDecoder\.decode|MessageFormat\.format|decode|^(ByteArrayInputStream|InputSource|StringReader|ObjectInputStream)|fromUriString|fromHttpUrl|replace|ofNullable'

  handler:
    - {function: 'do(Get|Post|Put|Delete|Filter\w*)|preHandle'}

  request.input:
    - call: '(request|req)\.(getInputStream|getReader|getPathInfo|getCookies|getPart)|getSubmittedFileName|file\.(getInputStream|getBytes)'

  credential.read:
    - {parameter: '@(RequestHeader|HeaderParam|CookieValue|CookieParam)\b', where: {MATCH: 'authorization|key|token|secret|session'}}

  session.assigned:
    - {call: '\w*session(\(\))?\.setAttribute', capture: {KEY: 1}, where: {KEY: 'user|account|member|customer|admin|staff|uid|logged|SECURITY_CONTEXT|id"$'}, where_not: {KEY: 'cart|basket|order|pending|mfa'}}
    - {call: '\w*repository\.saveContext'}

  session.rotated:
    - call: 'changeSessionId|\w*session(\(\))?\.invalidate|\w*old\w*\.invalidate|onAuthentication|request\.login'

  password.checked:
    - call: '\w*encoder\.matches'

  throttle.applied:
    - {call: 'tryConsume\w*|tryAcquire|acquirePermission', tested: true}
    - call: '@RateLimit(er)?'

  cookie.set:
    - {call: '^(New)?Cookie', capture: {COOKIE: 1, VALUE: 2, PATH: 3}, where_not: {PATH: '.'}}
    - {call: 'ResponseCookie\.from', capture: {COOKIE: 1, VALUE: 2}}

  cookie.http-only:
    - {call: '(set)?HttpOnly', where_not: {ARGS: '^\(false'}}

  cookie.secure:
    - {call: '(set)?Secure', where_not: {ARGS: '^\(false'}}

  cookie.cleared:
    - {call: '(set)?MaxAge', where: {ARGS: '^\(0\)'}}

  cookie.protected:
    - {fact: cookie.set, if: {cookie.http-only: body, cookie.secure: body}}

  cookie.read:
    - {call: '@CookieValue|@CookieParam', capture: {COOKIE: 1|name|value}}
    - call: 'getCookies?'

  random.token:
    - call: '\w*random\w*(\(\))?\.nextBytes'

  jwt.signed:
    - {call: 'JwtClaimsSet\.(builder|Builder)\(\)\.(\w+\(\)\.)*build', capture: {VALUE: receiver}, where: {NAME: 'subject|claim\('}}

  jwt.expiry:
    - call: 'setExpiration|expiration|expirationTime|(with)?ExpiresAt'

  jwt.verified:
    - call: 'parse(SignedClaims|ClaimsJws)|\w*(verifier|JWT\.require\(\)\..*)\.verify|jwtDecoder\.decode'

  jwt.unverified:
    - {call: '^JWT\.decode|parse(UnsecuredClaims|ClaimsJwt)|(SignedJWT|JWTParser)\.parse', capture: {VALUE: 1}}

  jwt.split:
    - {call: split, where: {ARGS: '"\\\\\."'}}

  mail.sent:
    - call: '\w*mail\w*\.send\w*'

  host.read:
    - call: 'getServerName|getRequestURL|fromCurrent(Request|ContextPath)\w*'

  query.sent:
    - {call: 'JpaSort\.unsafe|DSL\.(field|condition|sql)|createSelectionQuery|\w*(handle|client)\.sql', capture: {VALUE: last}}

  file.accessed:
    - {call: '^(FileReader|FileWriter|RandomAccessFile|UrlResource|PathResource)|FileUtils\.\w+', capture: {VALUE: 1}}
    - {call: 'Files\.copy', capture: {VALUE: 1}, where: {VALUE: '^\w*(path|file)\w*$|resolve\('}}

  url.fetched:
    - {call: 'Request\.Builder\(\)\.(\w+\(\)\.)*url|^Http(Get|Post)|\w*client\.target|(Web|Rest)Client\.create|ImageIO\.read|(method|head|put)\(\)\.uri', capture: {VALUE: 1}, where_not: {VALUE: 'stream|file'}}

  redirect.sent:
    - {call: 'location|setLocation|Response\.(seeOther|temporaryRedirect)', capture: {VALUE: 1}, where: {ARGS: '\w'}, where_not: {RECEIVER: 'created|CREATED'}}

  html.built:
    - {call: 'getWriter\(\)\.(write|print\w*)|ResponseEntity\..*(ok|body)|setText', capture: {VALUE: 1}, if: {html.written: value}}

  object.revived:
    - {call: '^(ObjectInputStream|XMLDecoder)|SerializationUtils\.deserialize|xstream\.fromXML|Class\.forName', capture: {VALUE: 1}, unless: {java.stream-filtered: body}}

  java.stream-filtered:
    - call: setObjectInputFilter

  # Each of the JDK's parsers reads external entities until it is told not to.
  xml.expanded:
    - call: '(DocumentBuilder|SAXParser|XMLInput)Factory\.new(Default)?(NS)?(Instance|Factory)|^SAX(Reader|Builder)|createXMLReader'

  xml.hardened:
    - {call: 'setFeature|setProperty|setAttribute', where: {ARGS: '(disallow-doctype-decl|SECURE_PROCESSING|DOCTYPE\w*)"?,\s*true|(external-general-entities|SUPPORT_DTD|EXTERNAL_ENTITIES)"?,\s*(false|Boolean\.FALSE)|ACCESS_EXTERNAL_DTD,\s*""'}}
    - {call: 'setEntityResolver|setFeature', where_not: {ARGS: '^\("'}, guess: true}

  temp.created:
    - call: 'createTemp(File|Directory)'

  temp.removed:
    - call: 'delete(IfExists|OnExit|Quietly|Directory|Recursively)?'

  file.stored:
    - call: 'transferTo|Files\.(copy|write)'

  file.erased:
    - call: 'Files\.delete\w*'

  csv.written:
    - call: '^CSV(Printer|Writer)'

  certificate.unchecked:
    - {uses: 'NoopHostnameVerifier|InsecureTrustManagerFactory|TrustAllStrategy', unless: {certificate.optional: body}}
    - {function: checkServerTrusted, where: {VALUE: '^\{\s*\}$'}}
    - {call: '(set\w*)?hostnameVerifier', where: {ARGS: '->\s*true'}, unless: {certificate.optional: body}}

  signature.verified:
    - {call: '\w*(jwt|jws|signed)\w*\.verify', tested: true}
