# Passwords, one-time tokens, OAuth and CSRF, as programs in any language spell them.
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
    - {test: '(\b|_)(code|otp|pin)\b.*[!=]=|[!=]=.*(\b|_)(code|otp|pin)\b', where: {PLACE: &short-code 'verif|otp|2fa|mfa|two_?-?factor|login|sign_?-?in|\bpin\b|unlock'}, where_not: {MATCH: '[!=]==?\s*(None|null|nil|undefined|["''\d])|status|err|length|len\(|typeof'}, if: {request.input: sources}}
    - {call: 'hash_equals|secure_compare|FixedTimeEquals|isEqual|equals', where: {MATCH: '(\b|_|get)(code|otp|pin)', PLACE: *short-code}}
    - {fact: token.found, where: {ARGS: '\b(code|otp|pin)\b', PLACE: 'otp|2fa|mfa|sms|verify.?(code|phone)'}, if: {session.started: callers}}
    - call: 'verifyKey(Newer)?|VerifyTotp|validate_and_consume_otp!|\w*(gauth|authenticator)\w*\.authorize'
    - {call: '\w+\.(match|check|verif|valid|confirm|consume|redeem)\w*', where: {ARGS: '[.(, $](code|otp|pin)\b', PLACE: 'verif|otp|2fa|mfa|two_?-?factor|login|sign_?-?in|sms'}, where_not: {NAME: 'schema|twilio|verifications|oauth|AuthorizationCode|^z\.|request'}, if: {request.input: value, session.started: callers}}

  secret.guessed:
    - fact: password.checked
      where_not: {ARGS: 'current|old|dummy', FUNCTION: 'change|update|delete|disable|regist|sign_?-?up|reset'}
    - {fact: code.checked, where_not: {FUNCTION: 'enable|disable|setup|enrol'}}

  throttle.applied:
    - {test: '.', where: {THEN: '\b429\b|_429_|too_? ?many'}, where_not: {MATCH: 'status|\bcode\b'}}
    - {test: '[^=-][<>]', where: {MATCH: 'attempts|failures|failed|(\b|_)tries|strikes|\.a?incr|lock(ed)?_?(until|out)|cool_?down'}, where_not: {MATCH: '[<>]\s*0\)?$|retr(y|ies)|status|\b(attempt|i)\s*[<>]'}}
    - {test: '[^=-][<>]', if: {counter.raised: value}}
    - uses: '(express-(rate-limit|slow-down|brute)|hono-rate-limiter|koa-ratelimit|fastify\.rate-limit|django_ratelimit|ratelimit\.decorators)(\.\w+)*$'
    - uses: 'ThrottlerGuard|(Anon|User|Scoped)RateThrottle|fastapi_limiter\.depends\.RateLimiter|httprate\.Limit\w*|tollbooth\w*\.Limit\w+|middleware\.RateLimiter\w*|limiter\.New'
    - {call: '@[\w.]*limiter\.\w*limit|\w*limit\w*\.consume'}
    - {call: '\w*limit\w*\.(limit|allow|hit)', tested: true}
    - {set: throttle_scope, where_not: {VALUE: '^None$'}, if: {route: around}}
    - fact: limit.configured
    - uses: '\w*(rate_?limit|limiter|throttl|slow_?down|brute|lock_?out|locked_?out|attempts|captcha|turnstile)\w*(\.(limit|check|allow|hit|take|middleware|handler|consume|try|guard|ensure|acquire|enforce|after)\w*)?$'
      where_not: {NAME: '^@?(Limiter|(\w*Skip)?Throttle)$|exempt|reset|clear|Exceeded|_handler'}
      unless: {limiter.made: around}
      guess: true

  limit.configured:
    - {set: config, where: {VALUE: '\brateLimit\b'}, where_not: {VALUE: 'rateLimit:\s*false'}, if: {route: around}}  # anywhere else, Fastify ignores it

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
    - {fact: password.replaced, if: {tokens.kept: application}}

  # Ends no session where the framework ties its sessions to the password, but tokens outlive it.
  password.replaced:
    - {set: '^password', if: {row.updated: around}, paths: ["*.rb", "*.php"]}
    - {call: '[\w()]+\.(setPassword(Hash)?|update_with_password|reset_password|(Change|Reset)PasswordAsync)'}
    - {call: '\w+\.update!?', where: {ARGS: 'password_params|permit\(:password'}}

  tokens.kept:
    - {call: 'createToken', keywords: [createToken]}
    - {call: '^has_many', where: {ARGS: '^\(?:\w*(session|token)s\b'}, keywords: [has_many]}
    - {fact: login.stored, keywords: [efreshToken, efresh_token]}

  row.updated:
    - {call: 'update\w*!?|forceFill|find\w*AndUpdate|update(Table)?\(\)\.(\w+\(\)\.)*(set|values)', where_not: {ARGS: '\)\s*=>'}}

  role.changed:
    - {set: '\w*(user|member|account|target)\w*\.(roles?|is_?admin)', where_not: {NAME: 'session|^req'}}
    - {set: '^(roles?|is_?admin)', if: {user.updated: around}}
    - {string: '^\s*update\s+\S*(user|account|member)\S*\s+set\s+(role|is_admin)\b'}

  user.updated:
    - {fact: row.updated, where: {MATCH: '^[^{]*(user|account|member|staff|employee|customer|agent|admin)'}}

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
    - call: '.*(session|token|device|logins)\w*\.([\w()]+\.)*(delete|destroy|remove|clear)(Many|All|One|_all|_many|Range|(All)?By\w+)?!?'
      where_not: &other-tokens {NAME: 'reset|verif|csrf|^(db\.|self\.)?(db_)?(?-i:session)\.delete$|^req(uest)?\.session\.|^session\.(clear|update)$'}
    - {call: '.*(session|token|device|logins|api_?key)\w*(\(\))?\.([\w()]+\.)*(Execute)?update\w*!?', where: {ARGS: 'revok|active|valid|deleted|ended|disabled|blacklist'}, where_not: *other-tokens}
    - call: '.*(delete|update|from)\w*'
      where: {MATCH: '(delete|update|query|from|where)\w*\(\s*[&"'']?[\w.]*(session|refresh_?token|auth_?token|api_?token)', NAME: 'delete|update'}
      where_not: {ARGS: '=>|^\(\w*session\.'}
    - {string: '^\s*(delete\s+from|update)\s+\S*(session|refresh|api_token|auth_token|access_token|\btokens)', where_not: {MATCH: '\bset\s+last_'}}
    - set: '\w*((token|session|auth|credential)s?_?(version|epoch|generation|nonce|valid_?(after|from|since))|password_?(changed|updated)_?at|security_?stamp)'
    - text: '(token|session)_?(version|epoch)\+\+'
    - string: '\bset\b.*((token|session|auth)_(version|epoch)|password_changed_at|valid_(after|from))'
    - {set: '(is_?)?revoked(_?(at|on))?', where_not: {VALUE: '^(None|null|nil|false)$|column|field', NAME: 'reset|invit'}}
    - string: '^\s*update\b.*\bset\s+revoked'
    - {call: 'del|unlink|srem|delete\w*', where: {ARGS: '["''`][\w:-]*(sess|refresh)\w*:'}}
    - call: |
        .*(revoke|invalidate|destroy|delete|clear|purge|remove|terminate|expire|blacklist|end_|drop|bump|increment|rotate)\w*(session|token|device|login)\w*|
        .*(log|sign)_?out_?(all|other|every|user)\w*|.*revoke\w*|.*(session|token|device)\w*\.(delete|destroy|remove|invalidate|purge|drop|end_?All|end_?Other)\w+
      where_not: *other-tokens
      guess: true
    - {call: '\w*(session|token)\w*(\(\))?\.([\w()]+\.)*(ExecuteDelete\w*|delete)|logoutOtherDevices|UpdateSecurityStampAsync', where_not: *other-tokens}
    - {set: '\w*(sessions|tokens|api_?keys)', where: {VALUE: '^\{\s*deleteMany'}}

  # A session that carries a trace of the password ends when the password changes.
  sessions.follow-password:
    - test: '\b(session|claims|payload|decoded)\b'
      where: {MATCH: '[!=]=.*(password_?hash|hashed_?password)|(password_?hash|hashed_?password).*[!=]='}
      where_not: {MATCH: '[!=]==?\s*(None|null|nil|undefined|"")'}
      keywords: [passwordHash, PasswordHash, password_hash, hashed_password]

  session.rotated:
    - uses: 'session(_interface)?\.regenerate'
    - {call: '\w*(regenerate|rotate_?session|renew_?session|new_session)\w*', where: {MATCH: sess}, guess: true}

  session.started:
    - fact: session.assigned
    - fact: cookie.credential
    - fact: jwt.signed
    - set: 'session\.(\w*user\w*|uid|account_?id)'
    - call: '(create|start|issue|new|open|establish|begin|mint)_?(user_?|access_?)?(session|token)\w*|^(log|sign)_?in(_?(user|as))?|sessions?\.(create|start|issue)'

  identity.proved:
    - fact: password.checked
    - fact: code.checked
    - fact: oauth.exchanged
    - fact: token.redeemed
    - {fact: handler, where: {PLACE: 'log_?-?in|sign_?-?(in|up)|regist|\bsso|saml|callback|magic|verify'}}
    - call: 'Finish(Passkey|Discoverable)?Login|verify_?Authentication_?Response|finishAssertion|MakeAssertionAsync'
    - function: '\w*((log|sign)_?in|authenticate|establish|(start|begin|open|create)_?session|impersonate)\w*'

  token.redeemed:
    - {fact: token.found, where: {MATCH: &one-time 'reset|recover|magic|invit|login_?(link|token|code)|sign_?in_?(link|token)|one_?time|otp|verification|backup_?code'}, if: {access.granted: callers}}
    - {fact: token.found, where: {MATCH: *one-time, FUNCTION: 'redeem|consume|accept|claim'}}
    - {call: '\w+\.(delete|update|findOneAnd\w+)', where: {RECEIVER: *one-time, ARGS: '^\(\s*\{(\s*where:\s*\{)?[^{}]*(token|digest|hash|code)'}, if: {access.granted: callers}, unless: {token.found: callers}}
    - {fact: token.found, where: {PLACE: 'reset|recover|magic|invit|redeem|login.?link'}, if: {access.granted: body}}
    - {fact: token.found, where: {FUNCTION: 'reset|recover|magic|invit|redeem|login.?link'}, if: {access.granted: callers}}
    - {call: 'exec\w*|query\w*|fetch(row|val|one)|get|run', if: {token.queried: value, access.granted: callers}, unless: {token.found: match}}
    - {call: '\w*(redis|rdb|kv)\w*\.Get', where: {ARGS: '\b(code|ticket)\b', PLACE: 'exchange|redeem|magic|claim'}, if: {session.started: body}}

  token.found:
    - call: '.*(get|find|filter|where|first|single|select|query|lookup|load|execute|scalar|eq)\w*!?'
      where: {MATCH: '(By\w*|by_\w*|\([\s\S]*)(token|digest|\bcode\b|hash|\bkey\s*[=:])'}
      where_not:
        ARGS: '^\(\s*["''][\w-]+["'']\s*(,\s*["'']{2}\s*)?\)$|^\(\)$|=>\s*(\{|await)|\)\s*=>|\bfunc\(|password_?hash|csrf|^\(:\w+\)$|^\(\s*["''`]+\s*(insert|update|delete)'
        NAME: '^@|delete|getdel|update|cookies|headers|router|^app\.|^r\.|require|request|equal|getenv|getBytes|ForAll'
      unless: {token.minted: body}
    - {call: 'prepare\(\)\.(get|first|bind\(\)\.first)', where: {MATCH: '\bwhere\b.*(token|digest|hash)\w*\s*='}, unless: {token.minted: body}}

  token.kept-for-later:
    - {fact: token.found, where: {MATCH: '(recovery|backup)_?code'}}

  token.queried:
    - string: '\b(from|update)\s+\S*(invit|reset|magic|login_|verification|otp|one_time)\S*\s.*\bwhere\b.*(token|digest|hash|code)\w*\s*='

  token.minted:
    - {fact: random.token, unless: {access.granted: body}}

  access.granted:
    - fact: password.changed
    - fact: session.started
    - call: 'set_password|\w*member\w*(\.objects)?\.(create|add|insert)\w*|add_?member\w*|Membership'
    - {fact: row.added, where: {MATCH: '^[^{=]*(member|collaborator|seat)'}}
    - {call: '\w*(users|members|teams|workspaces|organi[sz]ations)(\(\))?\.(attach|add|syncWithoutDetaching)|^sign_in|start_new_session_for|Auth\.login\w*|SignInAsync'}
    - {string: '\binsert\s+into\s+\S*(member|collaborator|session)'}
    - fact: password.replaced

  token.consumed:
    - call: '(a?delete|destroy|remove|getdel|del|pop)(One|Many|Async|ById|_all)?!?|\w*AndDelete|ExecuteDeleteAsync'
      where_not: &other-things {ARGS: '^\(:|^\(\s*[&"'']?[\w.]*(session|refresh)', NAME: 'sessions?\.delete\w+|sessions\.|delete\w*session|\w+Session\.|refresh|cookie|^@|router'}
    - {call: '\w*(delete|destroy|remove|consume|redeem|burn|invalidate|mark_?\w*(used|accepted))\w*!?', where_not: *other-things, guess: true}
    - {fact: token.marked, if: {mark.read: callers}}
    - {set: '\w*(token|code|digest|nonce)\w*', where: {VALUE: '^(None|null|nil|undefined|""|'''')$'}}
    - {string: '(^|\bas\s*\()\s*delete\s+from\b', where_not: {MATCH: 'from\s+\S*(session|refresh)'}}
    - string: '(^|\bas\s*\()\s*update\b.*\bset\b.*token\w*\s*=\s*null'
    - text: '\bdel\s+\w+\[[^\]]*\]'
    - call: check_token

  # A mark ends nothing unless something reads it.
  token.marked:
    - {set: '\w*(used|consumed|redeemed|accepted|claimed|spent)(_?(at|on|by))?', where_not: {VALUE: '^(None|null|nil|false)$', NAME: '__'}}
    - {set: status, where: {VALUE: 'used|accepted|consumed|redeemed'}}
    - call: 'set(Used|Consumed|Redeemed|Accepted)(At)?|(accepted|used|redeemed)!'
    - string: '(^|\bas\s*\()\s*update\b.*\bset\b.*(used|consumed|redeemed|accepted)|^:?(used|consumed|accepted)(_at)?$'

  mark.read:
    - test: &mark 'used|consumed|redeemed|accepted|claimed|spent|pending|status'
      where_not: {MATCH: 'status_?code|res\w*\.status'}
    - {set: '\w*(used|consumed|redeemed|accepted|claimed|spent)\w*', where: {VALUE: '^(None|null|nil|false|IsNull\(\))$'}}
    - {set: '\w+__isnull|status', where: {VALUE: '^True$|pending|sent|open'}}
    - {call: '.*(where|filter|find|is|first|single)\w*', where: {MATCH: *mark}, where_not: {NAME: update, ARGS: '\bdata:'}}
    - string: '\b(where|and)\b.*(used|consumed|redeemed|accepted|claimed|status)'
    - {uses: '(is_?|still_?)?(valid|usable|active|live|pending|unused|redeemable)\??', where_not: {NAME: 'form|serializer|validat'}, guess: true}

  # One statement that finds the token, and spends it.
  token.spent:
    - string: '\bupdate\b.*\bset\b.*(used|consumed|redeemed|accepted).*\bwhere\b.*(used|consumed|redeemed|accepted|status)|\bdelete\s+from\b.*\breturning\b'

  oauth.exchanged:
    - {call: 'Exchange|fetch_token|getToken|validateAuthorizationCode|\w*exchange_?(\w*_?)code\w*|\w*handle_?callback|acquire_token_by_authorization_code|auth_code\.get_token|getAccessToken|authorizationCodeGrant', where: {ARGS: 'code'}}
    - {set: grant_type, where: {VALUE: authorization_code}}
    - {call: 'post|fetch|PostForm', where: {ARGS: '(?s)client_secret.*\bcode\b|\bcode\b.*client_secret'}, where_not: {ARGS: '=>|refresh_token'}}
    - {call: 'Set|Add|add|put', where: {ARGS: '^\("grant_type",\s*"authorization_code'}}
    - {call: 'Socialite\..*stateless\(\)\.user'}
    - {call: '.*', where: {ARGS: '^\((ctx, )?[^(){}]*\b(query|args|params|GET|Query)\W{1,3}(get\W+)?code\b', PLACE: 'callback'}, where_not: {NAME: '^@|assert|String$|^str$|log'}, unless: {oauth.state-checked: match}}

  oauth.state-checked:
    - {test: 'state|nonce', where: {MATCH: '[^=]\s*[!=]==?\s*[^\s"''=nNu]|\bin\b'}, where_not: {MATCH: 'statement|\.state\.'}, if: {request.input: sources}}
    - {call: 'compare_digest|constant_time_compare|timingSafeEqual|ConstantTimeCompare|hmac\.Equal|\w*safe_?(equal|compare)\w*|\w*secure_compare|\w*equals|isEqual', tested: true, where: {MATCH: state}}
    - call: authorize_access_token
    - {call: 'verify|loads|unsign', where: {MATCH: state}, if: {browser.known: later}, guess: true}
    - {call: 'OAuth2Session|from_client_\w+', where: {ARGS: 'state\s*=.*session'}}
    - {set: 'code_?verifier|expectedState'}
    - {uses: '\w*code_?verifier\w*$|VerifierOption', if: {oauth.exchanged: around}}
    - fact: oauth.looked-up
    - {call: '\w*(verif|valid|check|consume|pop|take|match)\w*state\w*', guess: true}

  # A state that is only signed may have been issued to anyone. It must be compared with something of this browser's.
  oauth.looked-up:
    - call: '\w*(kv|redis|rdb|cache|store|states?|pending|flows?)(\.objects)?\.(get|has|exists|find|filter|load|pop|getdel|delete)\w*'
      where: {ARGS: state}
      where_not: {ARGS: '^\(["'']\w+["'']\)$'}
      tested: true

  browser.known:
    - {test: '[!=]=|compare|equal', where: {MATCH: 'user|session|cookie|nonce'}}

  cookie.cross-site:
    - {set: '\w*same_?site', where: {VALUE: '^["'']none|NoneMode'}, where_not: {FILE: 'config/(session\.php|.*\.rb)$'}, keywords: [NoneMode, sameSite, samesite, same_site, SAMESITE]}

  route.forgeable:
    - {fact: route.writes, where_not: {PLACE: 'log_?-?(in|out)|sign_?-?(in|up|out)|regist|hook|callback|reset|forgot|token'}}

  # Browsers hold cookies back from other sites' requests unless told otherwise, so a bare route alone proves nothing.
  route.exposed:
    - {fact: route.forgeable, if: {cookie.cross-site: application}}
    - {fact: route.forgeable, where_not: {PLACE: exchange}, if: {csrf.checked: file, csrf.usual: siblings}}

  csrf.usual:
    - fact: csrf.checked

  csrf.checked:
    - uses: '(csurf|lusca\.csrf|hono\.csrf\.csrf|csrf\.Protect|doubleCsrfProtection|csrfSynchronisedProtection|fastify\.csrfProtection|csrf_protect|flask_wtf\.csrf\.validate_csrf)$'
    - {test: 'csrf|xsrf|["'']_token["'']|authenticity_token|form_?token', where: {MATCH: '[!=]=|compare|equal'}}
    - {fact: origin.checked, where_not: {FUNCTION: cors}}
    - {uses: '\w*(csrf|xsrf|forgery|(check|verify|require|valid)\w*(form_?token|nonce|origin))\w*$', where_not: {NAME: 'exempt|^wp_|^csrf_?token$|\.csrf_?token$|generate'}, guess: true}

  bearer.required:
    - string: '^(authorization|bearer ?|x-api-key|HTTP_AUTHORIZATION)$'
    - name: 'headers\.authorization|\w*bearer\w*|jwt_required|\w*api_?key\w*|TokenAuthentication'

  cookie.authenticates:
    - name: 'login_required|LoginRequiredMixin|staff_member_required|permission_required|current_user|request\.user'

  origin.checked:
    - {test: '\borigin\b|sec-fetch-site|x-requested-with', where: {MATCH: '[!=]=|\bin\b|includes|has\('}}

  oauth.returned:
    - {fact: handler, where: {PLACE: 'callback|redirect|return|oauth|complete|finish'}}

  token.cached:
    - name: '\w*(redis|cache|rdb|kv)\w*'

  signature.verified:
    - call: 'createVerify|compare_digest|timingSafeEqual|hmac\.Equal|(subtle|crypto)\.verify'
    - {call: 'verify\w*', where_not: {NAME: '^\w*(jwt|jws|signed)\w*\.verify$|ClaimsVerifier', ARGS: '^\(new '}, guess: true}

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

  counter.raised:
    - {call: 'a?incr|increment\w*', where_not: {ARGS: 'metric|stat|visit|view'}}

  # Anyone can have the application send a message to an address of their choice.
  message.asked-for:
    - fact: route
      where: {PLACE: 'forgot|reset|recover|magic|resend|otp|send_?-?code|contact|verif'}
      if: {message.sent: function, request.input: function}
      unless: {route.guarded: match}

  message.sent:
    - fact: mail.sent
    - call: '\w*send\w*(sms|otp|code)\w*|twilio\w*\.messages\.create'

  route.throttled:
    - {fact: route, if: {throttle.applied: guards}, quote: throttle.applied}

  path.for-browsers:
    - {string: '^/?[\w*][\w/*{}-]*$', where_not: {MATCH: 'hook|api|stripe|paypal|payment|callback|ipn|notif|saml|sso|oauth|h2|actuator|\bws\b|socket|public|log_?-?in|auth|health|inbound|events|unsubscribe|report|^(post|put)$'}}

  throttle.out-of-sight:
    - {fact: secret.guessed, if: {throttle.mentioned: application}, unless: {route: request}}

  throttle.mentioned:
    - {name: '\w*(throttl|rate_?limit|limiter)\w*', keywords: [hrottl, imiter, ateLimit, ate_limit]}

  account.named:
    - name: '\w*(user|account|member|customer|staff|employee)\w*'
