# Ending access: signing out, removing someone, and replacing a credential, in any language.
facts:
  # Not a registration that only names a handler which is written elsewhere.
  handler.written:
    - {fact: handler, where_not: {MATCH: '^[^@\n{]*,\s*([\w.:]+(\([\w., ]*\))?|\[[^\]]*\])\)[^\n{]*$'}}

  logout.handled:
    - {fact: handler.written, where: {FUNCTION: '(log|sign)_?-?(out|off)|Sessions?Controller\.destroy$|^DELETE /\S*session$'}}
    - {fact: handler.written, where: {FILE: '/(log|sign)-?out[/.]'}}

  # What the server keeps, to know a caller again.
  login.kept:
    - {fact: session.issued, if: {random.token: function}, keywords: [ookie]}
    - {fact: login.stored, keywords: [ession, efresh]}
    - {call: '\w*sessions\.(get|find\w*)', where: {ARGS: '\b(sid|token|session_?id)\b'}, keywords: [essions.]}

  login.stored:
    - fact: row.added
      where: {MATCH: '^[^{=]*(sessions?\b|refresh_?tokens?)'}
      where_not: {MATCH: 'chat|checkout|upload|stripe|portal|^[\w.]*session\.add\(([^SR]|$)'}
      if: {token.issued: function}
    - {fact: store.written, where: {ARGS: '^\((ctx, )?f?["''`][\w:-]*(sess|refresh)\w*:'}}
    - {call: '\w*(redis|rdb|kv)\w*\.h?set', where: {PLACE: 'token|session|auth'}, where_not: {PLACE: 'state|nonce|lock|oauth'}, if: {random.token: chain}}

  token.issued:
    - fact: random.token
    - fact: jwt.signed
    - fact: cookie.credential

  row.added:
    - {call: '[\w()]+\.(a?create|insert\w*|add|AddAsync|save|persist)!?', where_not: {NAME: '^@|cookie|header|^(res|z|Object)\.'}}
    - {string: '^\s*insert\s+into\b'}

  store.written:
    - call: '\w*(cache|redis|rdb|kv)\w*(\(\))?\.(opsForValue\(\)\.)?(a?set\w*|hset|put|write|fetch|remember\w*|get_?or_?(set|create)\w*)'

  store.erased:
    - call: '\w*(cache|redis|rdb|kv|lru)\w*(\(\))?\.(a?del\w*|hdel|getdel|unlink|srem|remove\w*|forget|evict|flush\w*|clear|pop|invalidate\w*)'
    - call: 'cache_clear|@CacheEvict|revalidateTag|updateTag'
    - call: '\w*sessions\.(drop|del)'

  login.ended:
    - {fact: sessions.revoked, where_not: {NAME: 'cookie'}}
    - fact: store.erased
    - {call: 'session\.(destroy|invalidate|flush)!?|\w*session\w*\.Destroy|terminate_session', unless: {login.also-remembered: body}}
    - {fact: token.consumed, where_not: {NAME: 'cookie|^(req(uest)?\.)?session\.(destroy|pop)$'}, guess: true}
    - {fact: data.altered, where_not: {NAME: 'cookie|^(req(uest)?\.)?session\.destroy$'}, guess: true}
    - {fact: store.written, guess: true}
    - {call: '\w*(auth|service|session|lucia|token)\w*\.(\w+\.)?(log|sign)_?out', guess: true}

  login.also-remembered:
    - {call: '(clear|delete)_?cookie|cookies\.delete', where: {ARGS: 'remember|refresh|persist|device'}}

  account.closed:
    - set: '\w*(user|member|account|employee|staff|customer|agent|admin|target)\w*\.(is_?)?(active|enabled)'
      where: {VALUE: '^false$'}
    - {set: '\w*(user|member|account|employee|staff|customer|agent|admin|target)\w*\.(is_?)?(disabled|banned|suspended|deactivated|blocked)(_?at)?', where_not: {VALUE: &undone '^(false|None|null|nil)$'}}
    - {set: '\w*(user|account|employee|target)\w*\.status', where: {VALUE: &closed 'disabled|banned|suspended|deactivated|inactive'}}
    - {set: '^(is_?)?(active|enabled)', where: {VALUE: '^false$'}, if: {user.updated: around}}
    - {set: '^(is_?)?(disabled|banned|suspended|deactivated|blocked)(_?at)?', where_not: {VALUE: *undone}, if: {user.updated: around}}
    - {set: '^status', where: {VALUE: *closed}, if: {user.updated: around}}
    - {call: '\w*(user|account|employee)\w*\.set(Active|Enabled)', where: {ARGS: '^\(false'}}
    - {call: '.*\.Updates?', where: {MATCH: 'user.*"((is_)?active", false|(disabled|suspended|banned)(_at)?", [^fn])'}}
    - string: '^\s*update\s+\S*(user|account|employee|staff)s?"?\s+set\s+((is_)?active\s*=\s*(false|0)|(is_)?(disabled|suspended|banned|deactivated)(_at)?\s*=\s*(true|1|now|current|[?$])|status\s*=\s*.(disabled|suspended|deactivated))'
    - {fact: user.updated, where: {FUNCTION: '(\b|_)(offboard|deactivate|suspend|ban)(\b|_|User|Account)'}, where_not: {FUNCTION: '2fa|mfa|subscription'}}

  # The program's own sessions and keys, which no framework ends for it.
  credential.home-made:
    - {fact: token.presented, keywords: &credentials [uthorization, pi-key, PI-Key, pi-Key, ookie, earer, ession, piKey, pi_key]}
    - {fact: login.stored, keywords: [ession, efresh]}
    - {fact: session.assigned, keywords: [session]}
    - {fact: role.in-session, keywords: [jwt.sign, jwt.encode, SignJWT, NewWithClaims]}
    - {fact: tokens.kept, keywords: [createToken, has_many]}

  token.presented:
    - {fact: token.found, if: {credential.read: chain}}
    - {fact: token.found, where: {MATCH: '^[^{]*(api_?(key|token)|sessions?\b)'}, where_not: {RECEIVER: '^(db\.|self\.)?session(\.\w+\(\))*$'}}
    - {fact: token.found, where: {MATCH: 'api_?(key|token)|session'}, if: {credential.read: callers}}

  # Each request asks again whether the account is in good standing.
  standing.checked:
    - {fact: caller.identified, if: {standing.read: function}, unless: {password.checked: body, account.closed: body}, keywords: [ctive, isabled, uspended, anned, eactivated, locked, nabled]}
    - {fact: standing.read, where: {FUNCTION: 'auth|current|require|guard|middleware|session|activate$'}, where_not: {FUNCTION: 'deactivate'}, unless: {password.checked: body}, keywords: [ctive, isabled, uspended, anned, eactivated, locked, nabled]}

  standing.read:
    - test: '(user|account|employee|member|staff)\w*\??\.status\b'
    - test: &standing '(\b|_|is)(active|enabled|disabled|suspended|banned|deactivated|blocked)(\b|_?at)'
    - {fact: data.touched, where: {MATCH: *standing}, unless: {data.written: match}}
    - {string: *standing, where: {MATCH: '\b(where|and)\b'}, where_not: {MATCH: '^\s*update'}}

  caller.identified:
    - fact: credential.read
    - fact: token.presented
    - fact: jwt.verified
    - uses: 'session\.(\w*user\w*|uid)'
    - {call: 'session\.get|deserializeUser|@[\w.]*user_loader', where: {MATCH: 'user|uid'}}
    - {function: 'current_user|validate'}

  member.removed:
    - {fact: data.altered, where: {MATCH: '^[^{]*(member|collaborator|seat)'}, where_not: {MATCH: 'invit|^\s*update|\.(update|save|approve)'}}

  # A key that acts for a team, and is believed without asking whether its holder is still in it.
  key.outlives-membership:
    - fact: token.presented
      where: {MATCH: 'api_?(key|token)|access_?token|personal|\bkeys?\b'}
      if: {key.personal: application}
      unless: {membership.read: callers}
      keywords: *credentials

  key.personal:
    - {fact: row.added, where: {MATCH: '(?s)^[^{]*(api_?key|token).*((user|member|created_?by).*(team|org|workspace|project)|(team|org|workspace|project).*(user|member|created_?by))'}, keywords: &keys [piKey, pi_key, PIKey, piToken, pi_token, ccessToken, ccess_token]}
    - {extends: '\w+', where: {NAME: 'api_?key|token', VALUE: '(?s)(user|created_?by).*(team|org|workspace)|(team|org|workspace).*(user|created_?by)'}, keywords: *keys}
    - {fact: token.presented, if: {team.named: body}, keywords: *credentials}

  team.named:
    - name: '(team|org|organi[sz]ation|workspace)_?id'

  membership.read:
    - {fact: data.touched, where: {MATCH: 'member|collaborator|seat'}}

  keys.revoked:
    - {fact: data.altered, where: {MATCH: '(?s)^[^{]*(api_?key|token|\bkeys\b).*(delete|destroy|remove|revok|active|disabled)|delete[^{]*(api_?key|token|\bkeys\b)'}}
    - fact: sessions.revoked

  credential.replaced:
    - fact: row.added
      where: {PLACE: 'rotat|regenerat|reissue|\broll(\b|_)|refresh', MATCH: 'key|token|secret|credential|session'}
      where_not: {METHOD: '^save'}
      if: {token.issued: function}
    - {call: '\w*(issue|create|mint|store|save|new)_?\w*(refresh|tokens|pair|key)\w*', where: {PLACE: 'rotat|regenerat|reissue|refresh'}, if: {login.stored: function, token.found: body}, unless: {row.added: body}}
    - {fact: key.minted, where: {PLACE: 'rotat'}}
    - {call: createToken, where: {PLACE: 'rotat|regenerat|reissue|refresh'}, paths: ["*.php"]}

  # A key that another service issues, and that works until it is taken back.
  key.minted:
    - call: 'create_?Access_?Key(Command)?|create_?Service_?Account_?(Key|Token)|create_?Deploy_?(Key|Token)|(access_?tokens|deploy_?keys|api_?keys)\.create|create_?Login_?Profile'
    - {call: '.*', where: {MATCH: '(?s)\bpost\b'}, where_not: {NAME: '^@|^(app|router|r)\.', ARGS: '=>'}, if: {keys.addressed: value}, keywords: [/tokens, /keys, _keys, _tokens]}

  keys.addressed:
    - string: '/(tokens|keys|api[_-]keys|deploy[_-]keys|access_tokens)/?$'

  key.short-lived:
    - set: '\w*(ttl|expir|seconds_?to_?live|lifetime|duration)\w*'

  key.taken-back:
    - {call: '.*', where: {MATCH: '(?s)(delete|revoke).*(key|token|profile)'}, where_not: {ARGS: '=>'}}

  credential.retired:
    - {fact: token.consumed, where_not: {MATCH: 'cookie'}, unless: {key.minted: value}}
    - fact: sessions.revoked
    - {call: '(delete|update)_?Access_?Key(Command)?|(delete|disable)_service_account_key', unless: {key.minted: value}}
    - {set: '\w+\.((is_?)?(active|enabled)|expires_?at|replaced_?by\w*|rotated_?at)', where_not: {VALUE: '^true$'}}
    - {fact: data.altered, where: {METHOD: '^(update|upsert)'}, guess: true}
    - {string: '^\s*update\b|on conflict', guess: true}

  # A credential whose record says when it ends, or that it has been withdrawn. KIND ties the record to its lookups.
  token.accepted:
    - {fact: token.found, where: {MATCH: &kind '(?P<KIND>share|download|api|refresh|personal|link)'}, if: {request.input: chain}, unless: {token.redeemed: match, data.altered: match}}
    - {fact: token.found, where: {MATCH: *kind}, if: {credential.read: callers}, unless: {token.redeemed: match, data.altered: match}}

  lifetime.recorded:
    - {fact: row.added, where: {MATCH: '(?s)^[^{]*?(?P<KIND>share|download|api|refresh|personal|link).*(expir|until)'}, keywords: &lifetimes [xpir, ntil]}
    - {extends: '\w+', where: {NAME: *kind, VALUE: 'expir|until'}, keywords: *lifetimes}
    - {call: '^(models?\.)?(?-i:[A-Z])\w+|pgTable|sqliteTable|mysqlTable', where: {MATCH: '(?s)^[^,{]*?(?P<KIND>share|download|api|refresh|personal|link).*(expires_?at|until)'}, keywords: *lifetimes}
    - {set: '\w*(?P<KIND>share|download|api|refresh|personal|link)[\w.]*(expires_?at|until|expiry)', keywords: *lifetimes}

  withdrawal.recorded:
    - {fact: data.written, where: {MATCH: '(?s)^[^{]*?(?P<KIND>share|download|api|refresh|personal|link).*revoked'}, keywords: [evoked]}
    - {extends: '\w+', where: {NAME: *kind, VALUE: 'revoked'}, keywords: [evoked]}
    - {set: '\w*(?P<KIND>share|download|api|refresh|personal|link)[\w.]*revoked(_?at)?', keywords: [evoked]}

  withdrawal.checked:
    - {test: revoked}
    - {fact: data.touched, where: {MATCH: 'revoked'}, where_not: {MATCH: '^\s*update.*set revoked'}}
    - {string: '\b(where|and)\b.*revoked|^revoked(_at)?( is null)?$'}
    - {fact: record.asked-if-live, guess: true}
    - {fact: token.cached, where_not: {MATCH: 'redis|cache|rdb|kv'}, guess: true}

  # Code that prepares data or draws a page, and serves no account.
  chore:
    - {call: '.*', where: &chore {PLACE: '(\b|_)(seeds?|fixtures?|factor(y|ies)|migrations?|migrate|scripts?|commands|cli|cmd|demo|mocks?|components|hooks|client|frontend)(\b|_)|\.[jt]sx '}}
    - {set: '.*', where: *chore}
    - {string: '.', where: *chore}
