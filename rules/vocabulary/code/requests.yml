# What requests carry and where it must not go unchecked, as programs in any language spell it.
facts:
  handler:
    - fact: route

  route.writes:
    - {fact: route, where: {METHOD: '^(post|put|patch|delete)$'}}

  body.limited:
    - test: &compares '[^=-][<>]'
      where: {MATCH: 'content.?length|\.size\b|\btell\(|\.byteLength\b'}
      where_not: &no-limit {MATCH: '[<>]=?\s*\d{1,3}\)?\s*$|password|name|\bi\s*<|page'}
    - {test: *compares, where_not: *no-limit, if: {upload.read: sources}}
    - {test: *compares, where: {MATCH: '(buf\w*|data|body|bytes|content|chunk)\.length\b|\b\w*(size|total|written|received|bytes)\w*\b'}, where_not: *no-limit, guess: true}
    - {uses: '\w*(limit_?(upload|body|size|request_?size)|(size|body)_?limit|max_?body|(validate|check)_?\w*size)\w*$', guess: true}

  inflation.limited:
    - set: 'max_?(output)?_?length'
    - call: 'LimitReader|CopyN|MaxBytesReader'
    - name: 'file_size|uncompressed_?Size\w*|header\.size|originalSize'

  path.confined:
    - {call: 'is_relative_to|commonpath|commonprefix', tested: true, if: {path.resolved: chain}}
    - {call: relative_to, if: {path.resolved: chain}}
    - {call: 'path\.relative|filepath\.(Rel|IsLocal)|ValidPath', tested: true}
    - {call: 'starts_?with|HasPrefix', tested: true, where: {ARGS: 'root|base|dir|folder|sep|path|storage|upload|dest'}, if: {path.resolved: chain}}
    - {call: 'includes|Contains|indexOf', tested: true, where: {ARGS: '["''`]\.\.["''`/]'}}
    - {test: '["''`]\.\.["''`/]|\.parents?\b|[!=]=.*\b(basename|secure_filename|Base)\(|\b(basename|secure_filename|Base)\(.*[!=]='}
    - {call: '\w*(safe|confine|within|inside|contain|valid)\w*(path|file|name|dir|root)\w*', guess: true}
    - fact: input.restricted

  # A list of extensions or of schemes says nothing of the rest of a path or an address.
  input.restricted:
    - {fact: input.listed, unless: {value.part: sources}}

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
    - {uses: '(is_(private|loopback|global|link_local|reserved)|Is(Private|Loopback|GlobalUnicast|LinkLocalUnicast))$', tested: true}
    - fact: host.compared
    - fact: input.restricted
    - {string: '169\\?\.254|^\^?127\\?\.|^unicast$', guess: true}
    - {call: '\w*(ssrf|is_?(private|internal)|(safe|public|allowed|trusted|blocked|private|internal|external|outbound)_?(http_?)?(url|host|ip|address|domain|origin|target))\w*', guess: true}
    - fact: url.vetted
    - {test: '\.range\(\)\s*[!=]=|blocklist\.check\('}

  client.guarded:
    - uses: 'advocate|\w*FilteringAgent|useAgent|safeurl|ssrf\w*(agent|transport|adapter|dial\w*)'
    - {set: 'Control|DialContext|lookup|dispatcher|transport', guess: true}
    - {set: 'connector|resolver', where_not: {VALUE: '^(aiohttp\.)?(TCPConnector|AsyncResolver)\('}, guess: true}

  host.compared:
    - test: '\.(host|hostname|netloc|origin)\b|\b(host|hostname)\b'
      where: {MATCH: '[!=]=|\bin\b|includes|has\(|ends_?with|HasSuffix|Contains|\['}
      where_not: {MATCH: '^\(?([\w.()]+\s*[!=]==?\s*(""|None|null|nil)\s*(\|\||&&|or\b|and\b)?\s*)+\)?$|localhost|block|deny|black'}
    - {call: 'includes|has|Contains', tested: true, where: {ARGS: '\b(host|hostname|netloc|origin)\b'}, where_not: {MATCH: 'localhost|block|deny|black'}}
    - {call: 'starts_?with|HasPrefix', tested: true, where: {ARGS: 'https://[\w.-]+/'}}
    - {call: 'starts_?with|HasPrefix|ends_?with|HasSuffix', tested: true, where: {ARGS: 'https://\w|(?-i:[A-Z]{4})|prefix|origin|base|domain'}, guess: true}

  url.vetted:
    - {call: '\w*(valid|check|assert|verify|ensure|guard|sanit)\w*(url|host|target|endpoint|link)\w*', where_not: {NAME: 'URLValidator'}, guess: true}

  redirect.checked:
    - fact: host.compared
    - fact: input.restricted
    - {call: 'starts_?with|HasPrefix', tested: true, where: {ARGS: '["''`]//'}}
    - {uses: '(netloc|IsAbs|(?-i:Host))$', tested: true, where_not: {NAME: '^(r|req|request)\.'}}
    - {test: 'redirect_?ur[il]s\b'}
    - {call: '\w*((safe|local|allowed|trusted|sanit[iy][zs]e|valid\w*|same_?(origin|site))_?(redirect|url|next|return|path|callback|target|dest)|same_?origin)\w*', guess: true}

  url.holds-secret:
    - {fact: redirect.sent, if: {query.secret: value}}

  query.secret:
    - text: '[?&]\w*(secret|password|api_?key|access_?token|refresh_?token)=(\$?\{|%[sv]|["'']\s*\+)'

  host.read:
    - text: '(headers?(\(\))?\)?(\.get\(|\[|\()|req\.get\(|GetHeader\()["''](x-forwarded-)?(host|origin)["'']'

  host.checked:
    - {fact: host.compared, where: {MATCH: 'allow|trust'}, if: {host.read: sources}}

  mail.sent:
    - call: '\w*(send|queue|deliver)\w*(mail|link|reset|invit|verif)\w*(\.delay)?|\w*mail\w*\.(send|deliver)\w*|email_user'
    - {call: add_task, where: {ARGS: '^\(\w*(mail|send)'}}

  webhook.received:
    - fact: handler
      where: {PLACE: 'web_?hook|/hooks?\b|/(slack|stripe|github|gitlab|twilio|paypal|shopify|sendgrid|mailgun|discord)/(events|commands|interactions|notifications|inbound)\b|/ipn\b'}
      where_not:
        FUNCTION: 'Controller\.(index|show|new|edit|store|destroy)$|create|list|update|delete|remove|test|regist|subscri(be|ptions?$)|send|retry|toggle|rotate|verify|valid|setting|config|\bget|\bput\b|patch|middleware'
        METHOD: 'get|put|patch|delete'
        PLACE: '[}:>]\w*/webhooks/?(\s|$)'  # a team's own list of those that are sent out
      if: {request.input: function}
    - {fact: handler, if: {event.typed: body}}
    - {fact: route.writes, if: {signature.read: body}}

  signature.read:
    - string: '^(x|stripe|svix|webhook|paddle|linear)-([\w-]*-)?(signature|hmac)[\w-]*$'

  event.typed:
    - string: '^(checkout\.session\.\w+|(invoice|payment_intent|charge|payment|customer\.subscription)\.(paid|succeeded|completed|deleted|updated))$'

  signature.checked:
    - call: 'construct_?Event\w*|ValidatePayload|webhooks\.(unwrap|verifyAndReceive)|\w*key\.verify'
    - {call: 'compare_digest|constant_time_compare|timingSafeEqual|hmac\.Equal|ConstantTimeCompare|(subtle|crypto|ed25519|detached)\.verify|verifyKey|(rsa|ecdsa)\.Verify\w*|twilio\.validateRequest', tested: true}
    - {call: '(wh|\w*webhook\w*(\(\))?)\.verify', if: {signature.library: file}}
    - test: '^[^&|]*((signature|hmac|digest|secret|token)[^&|]*[!=]==?\s*[^\s"''N=nu\d]|[!=]=[^&|]*(signature|hmac|digest|secret|token))[^&|]*$'
      where_not: {MATCH: '\.length|\blen\(|typeof'}
      if: {request.input: sources}
    - call: '\w*(verif|valid|check)\w*(sig|hmac|webhook|secret|request|token)\w*|(wh|\w*(webhook|receiver|validator|verifier)\w*(\(\))?)\.(verify|validate|unwrap)\w*'
      where_not: {METHOD: 'url|payload|schema|config'}
      guess: true

  check.optional:
    - test: '^\(?\s*[\w.()"''\[\]]*(secret|token|key|password)[\w"''\])]*(\s*(!= ""|is not None))?\s*\)?$'
      where: {THEN: '\b40[013]\b|unauthori|forbidden|denied|verif|compare|SafeEqual|construct_?Event'}
      where_not: {ELSE: 'throw|raise|\b[45]0\d\b|abort|return false|Status(Unauth|Forb|Inter|Serv)'}
    - test: '^\(?\s*[\w.()"''\[\]]*(secret|token|key|password)[\w"''\])]*(\s*(!= ""|is not None))?\s*(&&|and)\s.*(!=|\bnot\b|!\w)'
      where: {THEN: '\b40[013]\b|unauthori|forbidden|denied|BadRequest|return false|mismatch|invalid'}
    - test: '^\(?\s*((!|not )\s*[\w.()"''\[\]]*(secret|token|key|password)[\w"''\])]*|[\w.()"]*(secret|token|key|password)[\w")]*\s*(== ""|is None))\s*\)?$'
      where: {THEN: 'return true|\bnext(\(\)|\.ServeHTTP)|\bc\.Next\(|call_next\(|NextResponse\.next'}
      where_not: {THEN: 'throw|raise|\b[45]0\d\b|development|debug'}
    - test: '^\(?\s*((!|not )\s*[\w.]*(secret|token|key)\w*|[\w.]*(secret|token|key)\w*\s*(== ""|is None))\s*\)?$'
      where: {THEN: '^\{?\s*return( nil| None| null)?;?\s*\}?$', FUNCTION: '^(\w+\.)?_?(verify|require|check|authenticate|authori[sz]e)'}

  secret.configured:
    - fact: config.read
    - {uses: '\w+\.\w*secret$', where_not: {NAME: '^(req|request|body|input|data|payload|dto|args|params|form)\.|totp|mfa|otp|two_?factor'}}

  secret.required:
    - test: '^\(?\s*((!|not )\s*(?P<SECRET>[\w.]*(secret|token|key|password)\w*)|[\w.]*secret\w*\s*(== ""|is None))\s*(\)?$|\|\||or\b)'
      where: {THEN: 'throw|raise|\b50[03]\b|exit|fatal|panic|Status(Inter|Serv)', MATCH: 'secret|admin|cron|webhook|internal'}

  archive.extracted:
    - {fact: file.accessed, if: {archive.opened: file, archive.entry: value}}

  archive.trusted:
    - {fact: archive.extracted, where: {FILE: '(^|/)(scripts?|tools?|bin|hack|ci|build)/|setup\.py|install|update'}}

  redirect.sent:
    - {set: 'session\.(return_?(to|url)|next(_?url)?|redirect_?(to|url))', unless: {redirect.checked: file}}

  path.resolved:
    - call: 'resolve|realpath(Sync)?|abspath|normpath|normalize|^path\.join|^join|filepath\.(Join|Clean|Abs|EvalSymlinks)'

  # What comes out of it is a bare name.
  path.cleaned:
    - text: '\b\w*Path\(([^()]|\([^()]*\))*\)\.(name|stem)\b'
    - {call: 'replace(All)?', where: {ARGS: '^\(/\[\^[^/\]]*\]\+?/g'}}
    - {call: 'replace(All)?|split|rsplit', where: {ARGS: '^\((["'']/["'']|/\[[^\]]*/)'}, guess: true}
    - fact: input.declared

  pattern.tried:
    - {call: 'fullmatch|re\.match|\w*(re|regex|pattern)\w*\.(test|match\w*)|^_\.test|(?-i:[A-Z_]+)\.(test|match)|MatchString', tested: true}

  # From end to end, with no room for a slash, a quote or a space.
  pattern.strict:
    - string: '^\^?\(?(\[[\w\\.-]+\]|\\[wd])(\[[\w\\.-]+\]|\\[wd.]|[\w+*?{},()|:-])*(\$|\\Z)$'

  input.declared:
    - {parameter: 'pattern\s*=|regex\s*=|Parse(UUID|Int|Enum)Pipe|Literal\['}

  input.numeric:
    - parameter: ':\s*(Annotated\[\s*|Optional\[)?(int|float|bool|UUID|uuid\.UUID|date|datetime|(?-i:[A-Z]\w*Enum))\b'
    - call: '^(int|float|bool|UUID|Number|parseInt|parseFloat|BigInt)|uuid\.(Parse|UUID)|Atoi|Parse(Int|Uint|Float|Bool)'
    - {call: 'args\.get', where: {ARGS: 'type=(int|float)'}}
    - fact: input.declared
    # What was sent goes only into verbs for numbers. That is no proof, since Go's `%d` prints a string all the same.
    - call: 'sprintf|String\.format'
      capture: {FORMAT: 1}
      where: {FORMAT: '(?s)^["''`].*%[-+# \d.]*[dfegt]'}
      where_not: {FORMAT: '%[-+# \d.]*([qc*\[$<{]|(?-i:S))'}
      unless: {input.inserted: match}
      guess: true

  input.inserted:
    - {inserted: '.', if: {request.input: value}}

  input.escaped:
    - {call: 'replace(All)?', where: {ARGS: '^\(\s*(/\[|/?["'']{1,2}[/"''])'}}

  signature.library:
    - imports: 'svix.*|standardwebhooks.*'

  archive.checked:
    - {fact: path.confined, if: {archive.entry: chain}}
    - {fact: path.confined, where: {MATCH: 'member|entry|\.name\b'}}

  input.listed:
    - {call: 'isalnum|isdigit|isdecimal|isidentifier|isUUID|isInteger', tested: true}
    - {fact: pattern.tried, if: {pattern.strict: chain}}
    - {fact: pattern.tried, guess: true}
    - {call: 'regex|uuid|enum', where: {RECEIVER: '^z\b'}}
    - {call: '^_\.includes|(\w*(allow|valid|known|permit|support|white|column|field|sort)\w*|(?-i:[A-Z_]{4,}))\.(has|includes)', tested: true, where_not: {RECEIVER: &deny-list 'block|deny|black|forbid|bad|invalid|disallow'}}
    - {call: 'slices\.Contains', tested: true, where_not: {ARGS: *deny-list}}
    - {test: '\bin\s+([\w.]*(allow|valid|known|permit|support|white|column|field|sort)|(?-i:[A-Z_]{4,})\b|[(\[{]\s*["''])|^!?\w*(allow|valid|known)\w*\[', where_not: {MATCH: *deny-list}}
    - {test: '^\(?[\w.]+\s*!==?\s*["'']\w+["'']\s*(&&|and)\s*[\w.]+\s*!=', guess: true}

  value.part:
    - uses: 'protocol|scheme|port|suffix|ext|extension|mimetype|content_type|type'
    - call: 'splitext|extname|Ext|r?split|r?partition|slice|substring'
