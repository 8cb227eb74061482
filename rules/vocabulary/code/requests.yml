# What requests carry and where it must not go unchecked, as programs in any language spell it.
languages: [python, javascript, go]
facts:
  handler:
    - fact: route

  route.writes:
    - {fact: route, where: {METHOD: '^(post|put|patch|delete)$'}}

  body.limited:
    - test: '[^=-][<>]'
      where: {MATCH: 'content.?length|\.size\b|\b(len|tell)\(|\.byteLength\b|(buf\w*|data|body|bytes|content|chunk)\.length\b|\b\w*(size|total|written|received|bytes)\w*\b'}
      where_not: {MATCH: '[<>]=?\s*\d{1,3}\)?\s*$|password|name|\bi\s*<|page'}
    - name: '\w*(limit_?(upload|body|size|request_?size)|\w*(size|body)_?limit\w*|max_?(upload|file|body)_?(size|bytes|mb)|max_?body|validate_?\w*size)\w*'
      unless: {memory.limited: around}

  inflation.limited:
    - set: 'max_?(output)?_?length'
    - call: 'LimitReader|CopyN|MaxBytesReader'
    - name: 'file_size|uncompressed_?Size\w*|header\.size|originalSize'

  path.confined:
    - call: 'is_relative_to|relative_to|commonpath|safe_join|secure_filename|basename|path\.relative|filepath\.(Rel|IsLocal|Base)|OpenRoot|OpenInRoot|ValidPath|SecureJoin'
    - call: '\w*(safe|sanit[iy]|confine|within|inside|contain|valid)\w*(path|file|name|dir|root|join|id)\w*|saniti[sz]e'
    - {call: 'starts_?with|HasPrefix', where: {ARGS: 'root|base|dir|folder|sep|path|storage|upload'}}
    - test: '["''`]\.\.|\.parents?\b|\bin\s+[A-Z_]{4,}\b'
    - fact: input.restricted

  input.restricted:
    - call: 'fullmatch|re\.match|\w*(_re|regex|pattern)\w*\.(test|match\w*)|^_\.test|MatchString|isalnum|isdigit'
    - {call: 'regex|uuid|enum', where: {RECEIVER: '^z\b'}}
    - text: '["'']\s*\]\.includes\('
    - {call: '(\w*(allow|valid|known|permit|support|white)\w*|(?-i:[A-Z_]{4,}))\.(has|includes)'}
    - {call: 'slices\.Contains', where: {ARGS: '^\([\w.]*(allow|valid|known|permit|support|white)'}}
    - test: '\bin\s+[\w.]*(allow|valid|known|permit|support|white)'
    - {parameter: 'pattern\s*=|regex\s*=|Parse(UUID|Int)Pipe'}

  # What the server chose, or a type that cannot spell a path.
  input.harmless:
    - text: '\bfile\.(path|destination)\b|\breq\.file\.filename\b|\.(suffix|ext)\b'
    - parameter: ':\s*(Annotated\[\s*)?(int|UUID|uuid\.UUID|number)\b'
    - call: '^(int|Number|parseInt)|uuid\.Parse|Atoi|ParseInt'
    - call: 'save|get_absolute_url'
    - text: '\.pathname\b'

  # The start of the address is written in the code, so input cannot choose the host.
  url.anchored:
    - text: '["''`](https?://[\w.-]+[:/?]|/[\w?#]|\?)[^"''`\n]*(\{|%[sdv]|["''`]\s*\+)'
    - text: '["''`]\$?\{[\w.]*((?-i:[A-Z]{3})|base|origin|settings\.|env\.|config\.|prefix)[\w.()]*\}[/?]'
    - text: '\b[\w.]*((?-i:[A-Z]{3})|base|origin|prefix)\w*(\(\))?\s*\+\s*["''`][/?]|"%s[/?]'
    - text: '\b(r|req|request)\.(URL\.)?Path\b'

  url.checked:
    - name: 'is_?(private|loopback|global|link_?local|reserved|internal)\w*|ipaddr|BlockList|\w*ssrf\w*'
    - name: '\w*((safe|public|allowed|trusted|blocked|private|internal|external|outbound)_?(http_?)?(url|host|ip|address|domain|origin|fetch|client|target)|allow_?list|white_?list)\w*'
    - fact: host.compared

  client.guarded:
    - name: 'advocate|\w*FilteringAgent|useAgent|safeurl|ssrf\w*(agent|transport|adapter|dial\w*)'
    - {set: 'Control|DialContext|lookup|dispatcher|transport'}

  host.compared:
    - test: '\.(host|hostname|netloc|origin)\b|\b(host|hostname)\b'
      where: {MATCH: '[!=]=|\bin\b|includes|has\(|ends_?with|HasSuffix|Contains|\['}
      where_not: {MATCH: '^\(?[\w.()]+\s*[!=]==?\s*(""|None|null)\)?$|localhost'}
    - {call: 'starts_?with|HasPrefix', where: {ARGS: 'https://\w|(?-i:[A-Z]{4})|prefix|origin|base'}}

  url.vetted:
    - call: '\w*(valid|check|assert|verify|ensure|guard|sanit)\w*(url|host|target|endpoint|link)\w*'
      where_not: {NAME: 'URLValidator'}

  redirect.checked:
    - name: '\w*((safe|local|allowed|trusted|sanit[iy][zs]e|valid\w*|same_?(origin|site))_?(redirect|url|next|return|path|callback|target|dest)|same_?origin|allow_?list)\w*'
    - fact: host.compared
    - fact: input.restricted
    - {call: 'starts_?with|HasPrefix', where: {ARGS: '["''`]//'}}
    - test: '\.(netloc|IsAbs|Host)\b|\bin\s+[A-Z_]{4,}\b|redirect_?ur[il]s\b'

  url.holds-secret:
    - {fact: redirect.sent, if: {query.secret: value}}

  query.secret:
    - text: '[?&]\w*(secret|password|api_?key|access_?token|refresh_?token)=(\$?\{|%[sv]|["'']\s*\+)'

  host.read:
    - text: '(headers?(\(\))?\)?(\.get\(|\[|\()|req\.get\(|GetHeader\()["''](x-forwarded-)?(host|origin)["'']'

  host.checked:
    - {fact: host.compared, where: {MATCH: 'allow|trust'}}

  mail.sent:
    - call: '\w*(send|queue|deliver)\w*(mail|link|reset|invit|verif)\w*(\.delay)?|\w*mail\w*\.(send|deliver)\w*|email_user'
    - {call: add_task, where: {ARGS: '^\(\w*(mail|send)'}}

  webhook.received:
    - fact: handler
      where: {PLACE: 'web_?hook|/hooks?\b'}
      where_not:
        FUNCTION: 'create|list|update|delete|remove|test|regist|subscri(be|ptions?$)|send|retry|toggle|rotate|verify|valid|setting|config|\bget|\bput\b|patch|middleware'
        METHOD: 'get|put|patch|delete'
      if: {request.input: function}
    - {fact: handler, if: {event.typed: body}}

  event.typed:
    - string: '^(checkout\.session\.\w+|(invoice|payment_intent|charge|payment|customer\.subscription)\.(paid|succeeded|completed|deleted|updated))$'

  signature.checked:
    - call: 'construct_?Event\w*|compare_digest|constant_time_compare|timingSafeEqual|hmac\.Equal|ConstantTimeCompare|ValidatePayload|validateRequest'
    - call: '(subtle|crypto|ed25519|detached|\w*key)\.verify|createVerify|verifyKey|(rsa|ecdsa)\.Verify\w*'
    - call: '\w*(verif|valid|check)\w*(sig|hmac|webhook|secret|request|token)\w*|(wh|\w*(webhook|receiver|validator|verifier)\w*(\(\))?)\.(verify|validate|unwrap)\w*'
      where_not: {METHOD: 'url|payload|schema|config'}
    - test: '(signature|hmac|digest|secret|token).*[!=]=\s*[^\s"N=n]|[!=]=.*(signature|hmac|digest|secret|token)'

  check.optional:
    - test: '^\(?\s*[\w.()"''\[\]]*(secret|token|key|password)[\w"''\])]*(\s*(!= ""|is not None))?\s*\)?$'
      where: {THEN: '\b40[013]\b|unauthori|forbidden|denied|verif|compare|SafeEqual|construct_?Event'}
      where_not: {ELSE: 'throw|raise|\b[45]0\d\b|abort|return false|Status(Unauth|Forb|Inter|Serv)'}
    - test: '^\(?\s*[\w.()"''\[\]]*(secret|token|key|password)[\w"''\])]*(\s*(!= ""|is not None))?\s*(&&|and)\s.*(!=|\bnot\b|!\w)'
      where: {THEN: '\b40[013]\b|unauthori|forbidden|denied|BadRequest|return false'}
    - test: '^\(?\s*((!|not )\s*[\w.()"''\[\]]*(secret|token|key|password)[\w"''\])]*|[\w.()"]*(secret|token|key|password)[\w")]*\s*(== ""|is None))\s*\)?$'
      where: {THEN: 'return true|\bnext(\(\)|\.ServeHTTP)|\bc\.Next\(|call_next\(|NextResponse\.next'}
      where_not: {THEN: 'throw|raise|\b[45]0\d\b|development|debug'}
    - test: '^\(?\s*((!|not )\s*[\w.]*(secret|token|key)\w*|[\w.]*(secret|token|key)\w*\s*(== ""|is None))\s*\)?$'
      where: {THEN: '^\{?\s*return( nil| None| null)?;?\s*\}?$', FUNCTION: '^(\w+\.)?_?(verify|require|check|authenticate|authori[sz]e)'}

  secret.required:
    - test: '^\(?\s*((!|not )\s*(?P<SECRET>[\w.]*(secret|token|key|password)\w*)|[\w.]*secret\w*\s*(== ""|is None))\s*(\)?$|\|\||or\b)'
      where: {THEN: 'throw|raise|\b50[03]\b|exit|fatal|panic|Status(Inter|Serv)', MATCH: 'secret|admin|cron|webhook|internal'}

  archive.extracted:
    - {fact: file.accessed, if: {archive.opened: file, archive.entry: value}}

  archive.trusted:
    - {fact: archive.extracted, where: {FILE: '(^|/)(scripts?|tools?|bin|hack|ci|build)/|setup\.py|install|update'}}

  redirect.sent:
    - {set: 'session\.(return_?(to|url)|next(_?url)?|redirect_?(to|url))', unless: {redirect.checked: file}}
