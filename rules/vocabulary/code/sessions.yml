# Sessions and their lifetimes, as programs in any language spell them.
facts:
  cookie.credential:
    - fact: cookie.set
      where: {COOKIE: 'remember|sess|auth|token|jwt|\bsid|_sid|login|signed.?in|persist|stay|keep|refresh|access|trusted'}
      where_not:
        COOKIE: |
          csrf|xsrf|state|nonce|verifier|theme|locale|lang|consent|banner|hint|pref|redirect|return|email|username|author([^i]|$)|accessib|
          last_?-?login|method|(\b|_)(tab|view|filters?|sort|layout|sidebar|page|choice|currency|region|timezone|search)(\b|_)
        VALUE: '^(["''`][^"''`$]*["''`]|None|null|true|false|\d+)$'
      unless: {cookie.cleared: match}
    - fact: cookie.set
      where: {VALUE: '^[^{,]*(token|jwt|secret|session|\bsid\b|\.refresh$|\.(issue|mint)\()'}
      where_not: {COOKIE: 'csrf|xsrf|state|nonce|verifier|visitor|anon|cart|track|consent', VALUE: '^["''`]|csrf|xsrf|\.(name|email|locale|theme|role)\b'}
      unless: {cookie.cleared: match}

  cookie.cleared:
    - {set: 'max_?age|expires', where: {VALUE: '^(0|-\d+|new Date\(0\)|time\.Unix\(0, 0\))$'}}

  session.issued:
    - {fact: cookie.credential, if: {random.token: function}, unless: {jwt.signed: value}}
    - {fact: cookie.credential, where: {COOKIE: 'remember|persist|stay|keep'}, unless: {jwt.signed: value}}
    - fact: cookie.set
      where_not: {COOKIE: 'csrf|xsrf|state|nonce|verifier'}
      if: {remember.asked: body, random.token: value}

  bearer.issued:
    - fact: data.written
      where: {MATCH: '(sessions?|(refresh|auth|login|remember)_?tokens?)\b(?s:.*)(token|digest)'}
      where_not: {MATCH: '^[\w.]*\bsession\.(add|commit|delete)|chat|upload|reset|verif|^\s*(delete|update)|\.(delete|update)'}
      if: {random.token: body}
      unless: {cookie.set: callers}
    - {fact: login.stored, if: {random.token: body}, unless: {cookie.set: callers, jwt.signed: body}}

  bearer.undated:
    - {fact: bearer.issued, unless: {expiry.recorded: function}}

  remember.asked:
    - test: 'remember|(stay|keep).{0,4}(signed|logged)'

  # A token from code that cannot be read may carry its own expiry.
  token.unread:
    - {call: '_?(generate|gen|new|make|create|mint|issue|sign)_?\w*token', guess: true}

  session.undated:
    - {fact: session.issued, if: {random.token: function}, unless: {expiry.recorded: function}}

  session.age-checked:
    - {fact: cookie.read, if: {age.checked: uses}, quote: age.checked}
    - {fact: cookie.read, if: {expiry.compared: callers}, quote: expiry.compared, guess: true}

  expiry.recorded:
    - {set: '\w*(expires_?(at|on)|expiry|expiration|valid_?until)\w*'}
    - {string: '\binsert\b.*\b(expir|valid_until)'}

  age.checked:
    - fact: time.compared
      where_not:
        MATCH: 'lock|attempt|fail|throttl|retry|cooldown|trial|subscri|bann|suspend'
        FUNCTION: 'throttl|rate_?limit|attempt|lockout'
    - {call: 'loads|unsign|unsign_object|get_signed_cookie|get_secure_cookie|decrypt', where: {ARGS: '\b(max_age|ttl)\w*\s*='}}
    - {fact: jwt.verified}
    - {fact: record.asked-if-live, if: {record.knows-its-age: application}}

  age.filtered:
    - {fact: time.compared, if: {sql.written: around}}

  age.in-lookup:
    - fact: age.checked

  # The type of a loaded record is not known, so its method is tied to the call by name.
  record.asked-if-live:
    - {uses: '(is|still)_?(fresh|live|alive|current|valid|usable)$', tested: true}
    - call: '.+\.(fresh|live|active|usable|unexpired|not_?expired)'

  record.knows-its-age:
    - fact: time.compared
      where: {FUNCTION: '\.((is|still)_?)?(fresh|live|alive|current|active|valid|usable|unexpired|not_?expired)$'}
      keywords: [def is_, def still_, def fresh, def live, def active, def usable, expired, Expired, Fresh, Live, Valid, Active]

  time.compared:
    - test: '[^=-][<>]'
      where:
        MATCH: |
          expir|created|issued|valid_?until|deadline|last_?(seen|used|active)|lifetime|ttl|(\b|_)age\b|max_?age|elapsed|cutoff|
          \b(utc)?now\b|\btime\(\)|time\.Since|new Date|\bago\b|sent_?at|UtcNow|timedelta|\bexp\b
    - {uses: '\w*(expired|is_?stale|too_?old)$', tested: true, guess: true}
    - {call: 'After|Before|is(After|Before|Past|Future)', tested: true}
    - set: '\w*(expir|creat|issued|until|seen|used|_at|time|date)\w*__(gte?|lte?|range)'
    - {set: '\w*(expir|creat|issued|until|seen|used)\w*', where: {VALUE: '\b(gte?|lte?|(More|Less)Than\w*)\b'}}
    - {call: 'gte?|lte?|where', where: {ARGS: '^\(\s*[\w."'']*(expir|creat|issued|until|seen)\w*["'']?\s*,'}, where_not: {ARGS: '["'']==?["'']'}}
    - string: |
        (\b(where|and)\b|^).*\w*(expir|created|issued|valid_until|last_seen|last_used)\w*\)?( *[-+] *[^<>]{1,40})? *[<>]=? *
        ([?$:%@(]|now|current_|datetime|strftime|unixepoch|$)
    - string: '\b(where|and)\b.*[<>]=? *[\w.]*(expir|created|issued|valid_until)'
    - {test: '[^=-][<>]', if: {clock.read: value}}
    - {set: '\w+__(gte?|lte?|range)|\$?(gte?|lte?)', if: {clock.read: value}}
    - {call: 'gte?|lte?|between|(More|Less)Than\w*', if: {clock.read: body}}
    - {call: '(and)?where', where: {ARGS: '["''][<>]=?["'']|[^<=-][<>]=? *[?:]'}, if: {clock.read: body}}
    - {uses: '^Op\.(gte?|lte?|between)', if: {clock.read: body}}
    - string: |
        \b(where|and)\b.*(([^<][<>][^>]|\bbetween\b).*(now|current_(timestamp|date)|utc_timestamp|get(utc)?date|sysdate|interval|unixepoch|strftime)|
        (now|current_timestamp|julianday|unixepoch).*([^<][<>][^>]|\bbetween\b))
    - {string: '\bselect\b.*\band\b.*[^<][<>]=? *[?$:%@]|\bwhere\b.*[^<][<>]=? *[?$:%@].*\band\b', if: {clock.read: body}}
    - {call: 'is(After|Before)Now|past\?|future\?|expired\?|\w*(expir|created)\w*\.(lt|gt|lte|gte|diffIn\w+)|find\w*(Expir|Created)\w*(After|Before|GreaterThan)\w*', tested: true}
    - {call: 'find\w*(Expir|Created)\w*(After|Before|GreaterThan)\w*|where(Future|Past|NowOr\w+)'}
    - {set: '\w*(expir|creat|sent|issued)\w*', where: {VALUE: '(current|now|ago)\)?\.\.'}}

  store.expires:
    - fact: store.ttl
      where_not: {MATCH: 'attempt|fail|throttl|rate|limit|lock|tries', FUNCTION: 'throttl|rate_?limit|attempt|lockout'}

  store.ttl:
    - call: 'p?setex|p?expire|p?expire_?at|SetWithTTL'
    - {call: 'set|put|add', where: {ARGS: '\b(ex|px|exat|ttl|timeout|expire|expirationTtl)["'']?\s*[=:,]'}, where_not: {RECEIVER: cookie|session}}
    - {call: '\w*(cache|redis|rdb|kv)\w*\.(set|add)', capture: {TTL: 4|3}, where: {TTL: 'ttl|time|age|expir|seconds|days|hour|\d\d'}}

  schema.declared:
    - call: 'Schema|@Prop'

  random.token:
    - call: 'token_(urlsafe|hex|bytes)|uuid4|urandom|get_random_string|secrets\.choice|getrandbits'
    - call: 'randomBytes|randomUUID|getRandomValues|randomInt|nanoid|uuid_?v4|uuid\.v4|createId'
    - call: 'rand\.(Read|Text|Int)|uuid\.New\w*|GenerateRandomKey'
    - call: '_?(generate|gen|new|make|create|mint|random)_?\w*(token|session_?id|secret)|random_?(string|hex)'
      where_not: {NAME: 'csrf|xsrf|jwt|access|sign'}

  jwt.expiry:
    - {set: exp, where_not: {VALUE: '^(None|null|nil|undefined)$'}}

  cookie.protected:
    - {fact: cookie.set, if: {cookie.http-only: match, cookie.secure: match}}
    - {fact: cookie.set, where: {MATCH: 'HttpOnly.*Secure|Secure.*HttpOnly', VALUE: ';'}}
    - fact: cookie.set
      where: {ARGS: '\*\*|\.\.\.|,[^,]*,\s*[\w.]+(\([^()]*\))?,?\s*\)$'}
      if: {cookie.http-only: function, cookie.secure: function}
    - {fact: cookie.set, where: {NAME: 'http\.Cookie'}, if: {cookie.http-only: later, cookie.secure: body}}
    - {fact: cookie.set, where: {RECEIVER: '^reply'}, where_not: {ARGS: '(httpOnly|secure):\s*false'}, if: {cookie.safe-by-default: application}}

  # @fastify/cookie lays each cookie's options over these.
  cookie.safe-by-default:
    - {set: parseOptions, if: {cookie.http-only: value, cookie.secure: value}, keywords: [parseOptions]}

  # A framework's own session cookie is HttpOnly until a setting says otherwise.
  cookie.opened-to-scripts:
    - {set: '(SESSION|REMEMBER)_COOKIE_HTTPONLY', where: {VALUE: '^False$'}, where_not: {FILE: 'dev|local'}}
    - {set: httpOnly, where: {VALUE: '^false$'}, if: {session.configured: around}}

  session.configured:
    - call: '^(session|expressSession|cookieSession)|sessions\.Options'

  cookie.options-unseen:
    - {fact: cookie.set, where: {ARGS: '\*\*|\.\.\.|^\([^,]*,[^,]*,\s*[a-z_][\w.]*(\([^()]*\))?,?\s*\)$'}, where_not: {NAME: '^set(Signed)?Cookie$'}, unless: {cookie.options: function}}

  cookie.options:
    - {set: 'max_?age|path|same_?site|http_?only', unless: {cookie.set: around}}

  cookie.http-only:
    - {set: 'http_?only', where_not: {VALUE: '^false$'}}

  cookie.secure:
    - {set: secure, where_not: {VALUE: '^(false|0)$|!==?\s*.prod|[^!]==\s*.dev|^(settings\.)?debug$'}}
    - {set: prefix, where: {VALUE: '^.(host|secure).$'}}

  jwt.expiry-nearby:
    - {fact: jwt.expiry, unless: {jwt.signed: around}}

  clock.read:
    - call: '(utc)?now|time\.(time|monotonic|Since|Until)|^time|^Date|today|timedelta|dayjs|moment|Time\.(current|zone\.now)|microtime|time_ns|currentTimeMillis|nanoTime'
    - uses: 'DateTime(Offset)?\.(Utc)?Now'

  expiry.compared:
    - {fact: age.checked, where: {MATCH: 'expir|valid_?until', FUNCTION: 'sess|remember|token|auth|current'}, where_not: {FUNCTION: 'reset|invit|verif|clean|purge', THEN: '^\{?\s*(log|logger|logging|console)\.\w+\([^\n]*\);?\s*\}?$'}}

  bearer.age-checked:
    - {fact: token.found, if: {age.checked: uses}, quote: age.checked}
    - {fact: credential.read, if: {age.checked: uses}, quote: age.checked}
    - {fact: login.read, if: {age.filtered: match}, quote: age.filtered}

  # Whatever is put into it expires.
  store.forgets:
    - call: 'TTLCache|ExpiringDict'
    - {set: expireAfterSeconds, where_not: {VALUE: '^0$'}}
    - {set: expires, where_not: {VALUE: '^0$'}, if: {schema.declared: around}}
    - {set: 'expires|expireAfterSeconds', where: {VALUE: '^0$'}, guess: true}  # only a record that is given a date

  random.weak:
    - call: '^random\.(choices?|randint|randrange|random|getrandbits|sample|randbytes)|Math\.random|math\.rand\.(v2\.)?\w+|uuid1|uuid\.v1|(lodash|_)\.(random|uniqueId|sample(Size)?)|(np|numpy)\.random\.\w+|random\.Random|non-secure\.\w+'
    - fact: random.drawn

  # A value that is named as something which must not be guessed.
  secret.made:
    - {fact: secret.derived, where_not: {PLACE: 'seed|mock|fixture|demo|sample|fake|bench|example|components?/|hooks/', NAME: 'cancel|request|page|cache|render|lock|sync|design|idempot|dedup|version|csrf'}}
    - {fact: secret.set-weakly, where_not: &guessable {PLACE: 'seed|mock|fixture|demo|sample|fake|bench|example|components?/|hooks/', NAME: 'cancel|request|page|cache|render|lock|sync|design'}}
    - function: '_?(gen|generate|make|new|create|random|issue|mint)_?(\w*(token|secret|password|api_?key|session_?id|otp)|pin|(reset|verification|auth|login|invite|confirmation|recovery|backup|access)_?code)'
      where_not: *guessable
      if: {random.weak: body}
      unless: {secret.set-weakly: body, random.strong: body}
    - {set: code, where: {PLACE: 'otp|2fa|mfa|verif|reset|forgot|login|sign_?-?in|magic|invit|gift|recover'}, where_not: *guessable, if: {random.weak: value}}

  # A generator whose next values follow from its last ones, kept in a field or a variable.
  random.drawn:
    - {call: '\w*(rand|rng|rnd)\w*\.(next\w*|Intn|Int63n?|ints)', if: {generator.weak: file}, unless: {random.strong: file}}

  generator.weak:
    - call: '^Random|rand\.New'

  secret.set-weakly:
    - set: |
        (\w*(token|secret|password|api_?key|session_?(id|key))|otp\w*|\w*_otp|pin|passcode|
        (reset|verif\w*|auth|login|invite|invitation|confirm\w*|recovery|backup|access|security|sms|otp|magic|share|gift|voucher)_?(code|key|slug))
      if: {random.weak: value}
      unless: {random.strong: value}

  # Made from the time, an id or an address, which others know too.
  secret.derived:
    - {set: '\w*(token|secret|api_?key|session_?id)|(reset|verif\w*|invite|share|access)_?(code|key|slug)', if: {value.disguised: value, value.predictable: sources}, unless: {value.unknowable: sources, data.touched: value}}

  value.disguised:
    - fact: value.digested
    - {call: 'toString|\w*b64encode|btoa|base64_encode|(urlsafe_|strict_)?encode64|EncodeToString|ToBase64String', where_not: {ARGS: '^\(\)$'}}

  value.digested:
    - call: 'hashlib\.(md5|sha\w+)|createHash\(\)\.update|(md5|sha1|sha256|sha512)\.Sum\w*|Digest\.\w+\.(hex|base64)?digest|^(md5|sha1|sha256)|DigestUtils\.\w+|(MD5|SHA\d+)\.(HashData|Create\(\)\.ComputeHash)'
    - {call: '^hash', where: {ARGS: '^\(["''](md5|sha)'}}

  value.predictable:
    - fact: clock.read
    - {fact: value.digested, where: {ARGS: '(\.|->)(id|email|pk|username)\b'}}
    - {call: '\w*b64encode|btoa|base64_encode|Buffer\.from', where: {ARGS: '(\.|->)(id|email|pk|username)\b'}}

  value.unknowable:
    - fact: random.strong
    - fact: jwt.signed
    - call: '\w*hmac\w*(\.new)?|uuid4|nanoid|uuid\.New\w*|NewGuid|\w*(sign|encrypt)\w*'
    - name: '\w*(secret|password|pepper|salt|_key|apikey)\w*'

  random.strong:
    - call: 'secrets\.\w+|urandom|SystemRandom|randomBytes|randomUUID|getRandomValues|randomInt|crypto\.rand\.\w+'

  login.read:
    - {fact: data.touched, where: {MATCH: '^[^{=]*(sessions?\b|refresh_?tokens?|session_?repo)'}, where_not: {MATCH: 'chat|checkout|upload|stripe|^[\w.]*session\.(get|query|exec\w*|scalars?)\(([^SRs]|$)'}, unless: {data.written: match}, keywords: [ession, efresh]}

  login.may-expire:
    - {fact: login.read, if: {age.checked: callers}, quote: age.checked, guess: true, keywords: [ession, efresh]}
    - {fact: store.forgets, guess: true, keywords: [expireAfterSeconds, expires]}
