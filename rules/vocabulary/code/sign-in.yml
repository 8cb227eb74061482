# Passwords, one-time tokens, OAuth and CSRF, as programs in any language spell them.
languages: [python, javascript, go]
facts:
  # Whatever asks for the old password before it sets a new one acts for a user.
  handler:
    - {function: '(change|update)_?password', if: {password.checked: body}}

  password.checked:
    - call: '_?(verify|check|compare|validate|matches?)_?(user_?)?(password|credentials|pin|passcode)\w*|password_?match\w*'
      where: {ARGS: ','}
      where_not: {NAME: 'strength|policy|complex|validate_?password'}
    - call: '\w+\.(verify|check|compare)_?password'
    - {call: 'authenticate\w*|validateUser|\w*(auth|user|account)\w*\.(log|sign)_?in', where: {ARGS: 'pass|dto|credentials'}}

  code.checked:
    - call: '\w*(totp|otp|authenticator)\w*(\(\))?\.(verify|check|validate)\w*|(verify|check|validate)_?\w*(otp|2fa|mfa|(sms|email|login|backup|recovery)_?code)\w*'
    - {call: 'compare_digest|timingSafeEqual|ConstantTimeCompare|hmac\.Equal', where: {ARGS: '(\b|_|hash)(code|otp|pin)'}, where_not: {ARGS: 'challenge|verifier'}}
    - test: '\.(otp|pin|code|\w+_?(otp|code))\s*[!=]==?\s*[\w.]*(otp|pin|code)\b'
      where: {PLACE: 'verif|confirm|otp|2fa|mfa|login|sign_?-?in'}

  secret.guessed:
    - fact: password.checked
      where_not: {ARGS: 'current|old|dummy', FUNCTION: 'change|update|delete|disable|regist|sign_?-?up|reset'}
    - {fact: code.checked, where_not: {FUNCTION: 'enable|disable|setup|enrol'}}

  throttle.applied:
    - name: '\w*(rate_?limit|limiter|throttl|slow_?down|brute|lock_?out|locked|attempts|failures|failed_?(login|count)|too_?many|captcha|turnstile)\w*|429|httprate|tollbooth'
      where_not: {MATCH: '^(Limiter|\w*SkipThrottle)$'}
      unless: {limiter.made: around}
    - {call: '@?[\w.]*limiter\.\w*limit|\w*limit\w*\.(limit|allow|consume|check|hit)\w*', where_not: {NAME: exempt}}
    - text: '\.use\(\s*limiter\s*\)|,\s*limiter\s*[,)]|\.Use\(.*limiter'
    - {call: '\w*(cache|redis|rdb|kv|pipe)\w*\.(a?incr|increment)\w*', where_not: {ARGS: 'metric|stat|visit|view'}}
    - name: '(\w+_)?(tries|strikes|cool_?down|retry_?after)(_\w+)?'

  limiter.made:
    - call: '\w*limiter\.init_app|ThrottlerModule\.\w+|add_exception_handler'

  password.changed:
    - set: '\w+\.(password|password_?(hash|digest)|hashed_?password|pw_?hash)'
      where: {VALUE: 'hash|crypt|argon|new|digest'}
      where_not: {NAME: '^(self|this)\.|config|settings|smtp|data\.'}
    - {set: '^(password|password_?(hash|digest)|hashed_?password)', where: {VALUE: 'hash|crypt|argon|digest'}, if: {row.updated: around}}
    - {string: '^\s*update\s+\S*(user|account|member|customer|admin|staff|credential)\S*\s+set\b.*\b(hashed_)?password\w*\s*='}
    - {call: '\w+\.(update|set|change)_?(user_?)?password(_?hash)?', where: {ARGS: 'hash'}}
    - {call: 'Updates?', where: {ARGS: '^\("password\w*",'}}

  row.updated:
    - {call: 'update\w*|find\w*AndUpdate|update\(\)\.(\w+\(\)\.)*(set|values)', where_not: {ARGS: '=>'}}

  role.changed:
    - {set: '\w*(user|member|account|target)\w*\.(roles?|is_?(admin|active)|disabled|banned|suspended)', where_not: {NAME: 'session|^req'}}
    - {set: '^(roles?|is_?(admin|active)|disabled|banned|suspended)', if: {user.updated: around}}
    - {string: '^\s*update\s+\S*(user|account|member)\S*\s+set\s+(role|is_admin|is_active|active|disabled)\b'}

  user.updated:
    - {fact: row.updated, where: {MATCH: '^[^{]*(user|account|member)'}}

  role.in-session:
    - {fact: jwt.signed, where: {MATCH: '\b(roles?|is_?admin)\b'}, keywords: [jwt.sign, jwt.encode, SignJWT, NewWithClaims]}
    - {set: 'session\.(roles?|is_?admin)', keywords: [session.role, 'session["role', session.isAdmin]}

  role.revoked:
    - {fact: role.changed, if: {role.in-session: application}, unless: {role.reloaded: request}}

  role.reloaded:
    - {fact: data.touched, where: {FUNCTION: 'auth|current_?user|require|guard|middleware'}}

  account.new:
    - {call: '(create|register)_?(user|account)|(user|account)s?(\.objects)?\.create\w*|^(?-i:([A-Z]\w*)?(User|Account))|models?\.User'}
    - {name: '\w*(needs_?(re|up)\w*|rehash)\w*'}
    - {fact: handler, where: {PLACE: 'sign_?-?up|regist|\bjoin|create|setup|onboard|invit'}}

  sessions.revoked:
    - call: '.*(revoke|invalidate|destroy|delete|clear|purge|remove|terminate|expire|blacklist|end_|drop|bump|increment|rotate)\w*(session|token|device|login)\w*|.*(log|sign)_?out_?(all|other|every|user)\w*|.*revoke\w*'
      where_not: {NAME: 'reset|verif|csrf'}
    - call: '.*(session|token|device|logins)\w*\.([\w()]+\.)*(delete|destroy|remove|clear|update|invalidate|purge|drop|end_?All|end_?Other)\w*'
      where_not: {NAME: 'reset|verif|^(db\.|self\.)?session\.delete$|^req\.session\.destroy$'}
    - {call: '.*(delete|update|query|from)\w*', where: {MATCH: '(delete|update|query|from|where)\w*\(\s*[&"'']?[\w.]*(session|refresh_?token|auth_?token|api_?token)(?s:.*)'}, where_not: {NAME: 'query$'}}
    - string: '^\s*(delete\s+from|update)\s+\S*(session|refresh|api_token|auth_token|access_token|\btokens)'
    - text: '\b\w*((token|session|auth|credential)s?_?(version|epoch|generation|nonce|valid_?(after|from|since))|password_?(changed|updated)_?at|security_?stamp)\b'
    - string: '(token|session|auth)_(version|epoch)|password_changed_at|valid_(after|from)'
    - {set: '(is_?)?revoked(_?(at|on))?', where_not: {VALUE: '^(None|null|nil|false)$|column|field', NAME: 'reset|invit'}}
    - string: '^\s*update\b.*\bset\s+revoked'
    - {call: 'del|unlink|srem|delete\w*', where: {ARGS: '["''`][\w:-]*(sess|refresh)\w*:'}}

  # A session that carries a trace of the password ends when the password changes.
  sessions.follow-password:
    - test: '\b(session|claims|payload|decoded)\b'
      where: {MATCH: '[!=]=.*(password_?hash|hashed_?password)|(password_?hash|hashed_?password).*[!=]='}
      where_not: {MATCH: '[!=]==?\s*(None|null|nil|undefined|"")'}
      keywords: [passwordHash, PasswordHash, password_hash, hashed_password]

  session.rotated:
    - name: '\w*(regenerate|rotate_?session|renew_?session|new_session)\w*'

  session.started:
    - fact: session.assigned
    - fact: cookie.credential
    - fact: jwt.signed
    - set: 'session\.(\w*user\w*|uid|account_?id)'
    - call: '(create|start|issue|new|open|establish)_?(user_?|access_?)?(session|token)\w*|sessions?\.(create|start|issue)'

  identity.proved:
    - fact: password.checked
    - fact: code.checked
    - fact: oauth.exchanged
    - fact: token.redeemed
    - {fact: handler, where: {PLACE: 'log_?-?in|sign_?-?(in|up)|regist|\bsso|saml|callback|magic|verify'}}

  token.redeemed:
    - {fact: token.found, where: {MATCH: 'reset|recover|magic|invit|login_?(link|token|code)|sign_?in_?(link|token)|one_?time|otp|verification'}, if: {access.granted: callers}}
    - {fact: token.found, where: {PLACE: 'reset|recover|magic|invit|redeem|login.?link'}, if: {access.granted: body}}

  token.found:
    - call: '.*(get|find|filter|where|first|select|query|lookup|load|execute|scalar|eq)\w*'
      where: {ARGS: 'token|digest|\bcode\b|hash'}
      where_not:
        ARGS: '^\(\s*["''][\w-]+["'']\s*(,\s*["'']{2}\s*)?\)$|=>|\bfunc\(|password_?hash|csrf|^\(\s*["''`]+\s*(insert|update|delete)'
        NAME: '^@|delete|getdel|update|cookies|headers|router|^app\.|^r\.'
      unless: {token.minted: body}

  token.minted:
    - {fact: random.token, unless: {access.granted: body}}

  access.granted:
    - fact: password.changed
    - fact: session.started
    - call: 'set_password|\w*member\w*(\.objects)?\.(create|add|insert)\w*|add_?member\w*|Membership'

  token.consumed:
    - call: '.*(delete|destroy|remove|consume|redeem|burn|invalidate|mark_?\w*(used|accepted)|getdel)\w*|del|pop'
      where_not: {ARGS: '^\(\s*[&"'']?[\w.]*(session|refresh)', NAME: 'sessions?\.delete\w+|sessions\.|delete\w*session|\w+Session\.|refresh|cookie|\(\)\.where'}
    - set: '\w*(used|consumed|redeemed|accepted|claimed|spent)(_?(at|on|by))?'
    - {set: '\w*(token|code|digest|nonce)\w*', where: {VALUE: '^(None|null|nil|undefined|""|'''')$'}}
    - {set: status, where: {VALUE: 'used|accepted|consumed|redeemed'}}
    - {string: '(^|\bas\s*\()\s*delete\s+from\b', where_not: {MATCH: 'from\s+\S*(session|refresh)'}}
    - string: '(^|\bas\s*\()\s*update\b.*\bset\b.*(used|consumed|redeemed|accepted|token\w*\s*=\s*null)|^(used|consumed)(_at)?$'
    - text: '\bdel\s+\w+\['
    - call: check_token

  oauth.exchanged:
    - {call: 'Exchange|fetch_token|getToken|validateAuthorizationCode|\w*exchange_?(\w*_?)code\w*|\w*handle_?callback|acquire_token_by_authorization_code', where: {ARGS: 'code'}}
    - {set: grant_type, where: {VALUE: authorization_code}}
    - {call: 'post|fetch|PostForm', where: {ARGS: '(?s)client_secret.*\bcode\b|\bcode\b.*client_secret'}, where_not: {ARGS: '=>|refresh_token'}}

  oauth.state-checked:
    - {test: 'state|nonce', where: {MATCH: '[^=]\s*[!=]==?\s*[^\s"''=nNu]|\bin\b'}, where_not: {MATCH: 'statement|\.state\.'}}
    - {call: 'compare_digest|constant_time_compare|timingSafeEqual|ConstantTimeCompare|hmac\.Equal|\w*safe_?(equal|compare)\w*', where: {ARGS: state}}
    - call: '\w*(verif|valid|check|consume|pop|take|match)\w*state\w*|authorize_access_token'
    - {call: 'pop|getdel|delete\w*|verify|loads|unsign', where: {MATCH: state}}
    - {call: 'OAuth2Session|from_client_\w+', where: {ARGS: 'state\s*=.*session'}}
    - name: '\w*code_?verifier\w*|VerifierOption'
    - set: 'code_verifier|expectedState'
    - call: '\w*(kv|redis|rdb|cache|store|states?|pending|flows?)(\.objects)?\.(get|has|exists|find|filter|load)\w*'
      where: {ARGS: state}
      where_not: {ARGS: '^\(["'']\w+["'']\)$'}

  cookie.cross-site:
    - {set: '\w*same_?site', where: {VALUE: '^["'']none|NoneMode'}, keywords: [NoneMode, sameSite, samesite, same_site, SAMESITE]}

  route.forgeable:
    - {fact: route.writes, where_not: {PLACE: 'log_?-?(in|out)|sign_?-?(in|up|out)|regist|hook|callback|reset|forgot|token'}}

  # Browsers hold cookies back from other sites' requests unless told otherwise, so a bare route alone proves nothing.
  route.exposed:
    - {fact: route.forgeable, if: {cookie.cross-site: application}}
    - {fact: route.forgeable, if: {csrf.checked: file, csrf.usual: siblings}}

  csrf.usual:
    - fact: csrf.checked

  csrf.checked:
    - {name: '\w*(csrf|xsrf|csurf)\w*', where_not: {MATCH: 'exempt|^csrf_?token$|generate'}}
    - test: 'csrf|xsrf'
    - {fact: origin.checked, where_not: {FUNCTION: cors}}

  bearer.required:
    - string: '^(authorization|bearer ?|x-api-key|HTTP_AUTHORIZATION)$'
    - name: 'headers\.authorization|\w*bearer\w*|jwt_required|\w*api_?key\w*|TokenAuthentication'

  cookie.authenticates:
    - name: 'login_required|LoginRequiredMixin|staff_member_required|permission_required|current_user|request\.user'

  origin.checked:
    - test: '\borigin\b|sec-fetch-site|x-requested-with'

  oauth.returned:
    - {fact: handler, where: {PLACE: 'callback|redirect|return|oauth|complete|finish'}}

  token.cached:
    - name: '\w*(redis|cache|rdb|kv)\w*'

  signature.verified:
    - call: 'verify\w*|createVerify|compare_digest|timingSafeEqual|hmac\.(new|Equal)|createHmac'

  # Claims that are read only for a log line, a rate limit's key or the token's own expiry.
  claims.incidental:
    - {function: '\w*(log(out|ger|ging)|limit|expir|blacklist|revoke|peek|debug|key)\w*'}
    - {fact: route, where: {PLACE: 'log_?-?out|sign_?-?out'}}

  route.changes-by-get:
    - fact: route
      where: {FUNCTION: '(^|[ /_.])(delete|remove|cancel|approve|disable|transfer|promote|revoke)'}
      where_not: {MATCH: 'post|\bmethod\b|methods|api_view|@action|^class|^@?[\w.]+\.(put|patch|delete)\(|def (delete|put|patch)\(|token|require_(safe|http)', METHOD: 'post|put|patch|delete|mutation|handle'}
      if: {data.written: body}
      unless: {view.class: around}

  jwt.unverified:
    - {call: 'Buffer\.from|atob|\w*(base|b)64\w*|DecodeString', capture: {VALUE: 1}, where: {MATCH: '(base|b)64|atob'}, where_not: {NAME: 'encode\w*$'}, if: {jwt.split: value}}

  jwt.split:
    - {call: split, where: {ARGS: '["'']\.["'']\)$'}}
