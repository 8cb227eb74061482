# Protections that fall short, in any language. For `path.confined`, a `path.partial` is only a lead, and a
# `path.hollow` is no protection at all; and so on for every other fact.
facts:
  auth.hollow:
    # A scheme or a version is compared, and no secret.
    - {fact: credential.compared, where: {MATCH: '\[0\]\s*[!=]=|\b(scheme|prefix|version)\w*\)?$|[a-z](?-i:Scheme|Prefix|Version)\)?$'}}
    # A mixin that follows the view in a list of bases is never reached.
    - {uses: '\w+Mixin$', if: {mixin.late: around}}

  mixin.late:
    - {text: '^class \w+\(([\w.]+, *)*[\w.]*View,[^)]*\)', paths: ["*.py"]}

  auth.partial:
    - {fact: auth.checked, where: {THEN: '.'}, if: {jwt.unverified: sources}, unless: {jwt.verified: function}}
    - {fact: auth.checked, if: {auth.excepting: around}}

  auth.excepting:
    - call: 'unless|except'

  # A sign-in is not enough where the route's place, its own code or its neighbours speak of a role.
  role.wanted:
    - {fact: route.demanding, unless: {role.required: guards}}

  route.demanding:
    - {fact: route.entered, where: {PLACE: '(\b|_)(admin|staff|back_?-?office)(\b|_|(?-i:[A-Z]))'}}
    - {fact: route.entered, if: {role.declared: body}}
    - {fact: route.entered, if: {data.written: function, role.usual: siblings}}

  route.entered:
    - fact: route
    - fact: action

  role.usual:
    - {fact: role.required, where: {MATCH: 'admin|staff|superuser|role|permission'}, where_not: {MATCH: '^(is|has)|\.(is|has)\w*$'}}

  role.declared:
    - {call: '@(PreAuthorize|Secured|RolesAllowed|Roles)', where: {MATCH: 'Role|Authority|Secured'}, where_not: {ARGS: 'USER\W*\)$|\bor\b'}}
    - {test: 'user_metadata.*(role|admin)'}

  # Only an administrator's role, or a policy for the record, stands in for owning it.
  role.partial:
    - {fact: role.required, where_not: {MATCH: 'admin|staff|superuser|\broot\b|owner\?|authorize_?resource|\bcan:[\w-]+,|->can\([^()]*,'}}
    - {fact: role.required, where: {MATCH: '["''][\w ]*[,|][\w ,|]*["'']|^role:\w+[,|]'}, where_not: {MATCH: '->can\('}}

  # Anyone can edit their own `user_metadata`.
  role.hollow:
    - {fact: role.required, where: {MATCH: user_metadata}}

  role.completed:
    - {call: '.*', where: {ARGS: '^\(\s*\[?["'':]?[\w.]*(admin|staff|superuser)\w*["'']?\]?\s*\)$'}}

  csrf.hollow: &compared-with-nothing
    - {test: '^\(?[^&|]*([!=]==?|\bis( not)?)\s*(undefined|null|nil|None|""|'''')\)?$'}

  origin.hollow: *compared-with-nothing

  csrf.partial:
    - fact: host.loosely-compared

  # A store that all browsers share shows that the state was issued, but not to whom.
  oauth.partial:
    - {fact: oauth.looked-up, where_not: {MATCH: 'session|cookie|user'}, unless: {cookie.read: chain, caller.known: chain, browser.known: later}}

  signature.hollow:
    - {fact: signature.checked, where: {MATCH: '^\(?\$?\w+\s*[!=]==?\s*(true|false)\)?$'}}

  url.hollow: &only-present
    - {fact: host.compared, where_not: {MATCH: &compares-host '(host|hostname|netloc|origin)\)?(\(\))?(\.\w+\(\))?\s*([!=]==?\s*([a-mo-tv-z$`(]|["''][\w\[]|new |n[^uio]|u[^n])|(not )?in\b)|\b(in|[!=]=)\s+\S*\b(host|hostname|netloc|origin)\b|=\s*\S*\b(host|hostname|netloc|origin)\b|\[|[^=!]\(.'}}
    - {fact: host.compared, where: {MATCH: '^\(?(\S+\s*([!=]==?\s*(""|''''|None|null|nil|undefined)|is( not)? None)|not \S+|!\S+\b|\S*(scheme|protocol)\s*(!==?|not in)[^|&]*?)(\s*(\|\||\bor\b)\s*(\S+\s*([!=]==?\s*(""|''''|None|null|nil|undefined)|is( not)? None)|not \S+|!\S+\b|\S*(scheme|protocol)\s*(!==?\s*\S+|not in [(\[{][^)\]}]*.)))+\)?$'}}

  redirect.hollow: *only-present

  url.partial:
    - fact: host.loosely-compared
    # An address must be resolved before it is judged, and a redirect can lead anywhere.
    - {fact: address.judged, unless: {name.resolved: callers}}
    - {fact: address.judged, if: {redirect.followed: callers}}
    - {fact: address.judged, unless: {address.judged-private: callers}}

  origin.partial:
    - fact: host.loosely-compared

  redirect.partial:
    - fact: host.loosely-compared
    # `https://…` does not start with two slashes either.
    - {fact: redirect.checked, where: {ARGS: '["''`]//'}, unless: {slash.required: body}}

  # `example.com.attacker.net` contains `example.com`, and `badexample.com` ends with it.
  host.loosely-compared:
    - fact: host.compared
      where:
        MATCH: |
          \b(host|hostname|netloc|origin)(\(\))?(\.\w+\(\))?\??\.(includes?\??|contains|starts?_?with\??)\(|
          ["'] (not )?in \S*\b(host|hostname|netloc|origin)\b|strings\.Contains\(|
          (ends?_?with\??\(|HasSuffix\([^,]*, *)(["'][^.]|\w+\)|[\w.]+\))

  address.judged:
    - {fact: url.checked, where: {MATCH: '(private|loopback|global|link_?local|site_?local|reserved)\w*\??(\(\))?$|NO_PRIV_RANGE|\.range\(\)'}}

  address.judged-private:
    - uses: '(is_?(private|global|site_?local)\w*|private\?|\w*NO_PRIV_RANGE|range)$'

  name.resolved:
    - call: 'getaddrinfo|gethostbyname\w*|lookup\w*|resolve\w*|get(All)?ByName|getaddress(es)?|GetHostAddresses\w*|dns_get_record'

  # Of the clients that follow redirects unless they are told not to.
  redirect.followed:
    - {fact: url.fetched, where_not: {NAME: 'httpx|Net\.HTTP|Faraday|^https?\.(?-i:get|request)|Dial|SMTP|IMAP|connection'}, unless: {redirect.stopped: file}}

  redirect.stopped:
    - {set: '(allow|follow)_?(Auto)?redirects?|max_?redirects|redirect', where: {VALUE: '^(false|0|["''](manual|error)["''])$'}}
    - name: 'CheckRedirect|withoutRedirecting|Redirect\.NEVER|setInstanceFollowRedirects|httpx'

  slash.required:
    - {call: '\w*starts?_?with\??|HasPrefix', where: {ARGS: '["''`]/["''`]'}}
    - text: '\[0\]\s*[!=]==?\s*["'']/["'']|/\^\\/'

  # It is the path that must be resolved, not the folder that it is compared with.
  path.hollow: &unresolved
    - {fact: path.placed, unless: {path.normalised: chain, path.maybe-normalised: chain}}

  path.partial: &loose
    - {fact: path.placed, unless: {path.normalised: chain}}
    # `/srv/files-private` starts with `/srv/files`. Java's paths are compared by their parts.
    - {fact: path.placed, where: {METHOD: 'with|prefix'}, where_not: {FILE: '\.java$'}, unless: {path.separator: chain}}
    # An absolute path needs no `..`, where it takes the place of the folder that it is joined to.
    - {fact: path.confined, where: {MATCH: '["''`]\.\.["''`/]'}, if: {path.replaceable: callers}, unless: {path.absolute: body, path.placed: body}}

  archive.hollow: *unresolved

  archive.partial: *loose

  path.placed:
    - {fact: path.confined, where: {MATCH: 'relative_to\(|common(path|prefix)\(|starts?_?with\??\(|HasPrefix\(|\.parents?\b'}, where_not: {MATCH: '["''`]\.\.'}}

  path.normalised:
    - {fact: path.reduced, if: {request.input: value}}
    - {fact: path.reduced, if: {request.input: chain}}
    - {fact: path.reduced, if: {archive.entry: chain}}
    - {fact: path.reduced, where: {MATCH: 'member|entry|\.name\b'}}

  path.maybe-normalised:
    - {fact: path.reduced, if: {text.given: match}, unless: {config.read: match}}

  text.given:
    - {uses: '^(?-i:[a-z])\w*', where_not: {NAME: '^(os|path|filepath|self|this|process)$|root|base|dir|folder|config'}, if: {parameter.any: value}}

  parameter.any:
    - parameter: '.'

  # Java's `resolve`, and `join` but in Node and Go, keep a `..`.
  path.reduced:
    - {fact: path.resolved, where_not: {METHOD: '^(resolve|join)$'}, unless: {path.joined-later: match}}
    - {fact: path.resolved, where: {METHOD: '^resolve$'}, where_not: {FILE: '\.java$'}}
    - {fact: path.resolved, where: {METHOD: '^join$', FILE: '\.([cm]?[jt]sx?|go)$'}}

  path.joined-later:
    - {call: 'normalize', where: {RECEIVER: '^\w+$', FILE: '\.java$'}, unless: {request.input: match}, if: {path.joining: around}}

  path.joining:
    - call: resolve

  path.separator:
    - name: 'sep|\w*separator\w*'
    - text: '/["''`]'

  path.replaceable:
    - {call: 'os\.path\.join|path\.resolve|^resolve|Path\.Combine|joinpath', where: {ARGS: ',|^\(\w+\)$'}, if: {request.input: chain}}
    - {text: '\w\)? / \w', paths: ["*.py"]}

  path.absolute:
    - call: 'is_?abs(olute)?|IsPathRooted|lstrip'
    - text: '["''`]/["''`]'

  # The keys are what must be chosen. A test of one field's value, or that a field is there, chooses none.
  fields.hollow:
    - {fact: fields.chosen, where: {MATCH: '["''] (not )?in\b|(includes|has)\(["'']|body\.\w+|\w\[["'']\w+["'']\]|\.get\(["'']'}, where_not: {MATCH: '^schema|keys|valid|pars'}}

  input.partial:
    - {fact: input.listed, if: {items.some-pass: around}}
    - {call: 'includes|contains', capture: {VALUE: receiver}, if: {request.input: value}}
    - {fact: input.listed, where: {RECEIVER: '\(\)$|\[\]$', METHOD: '^is'}, where_not: {RECEIVER: '(strip|lower|upper|get|replace)\(\)$'}}

  # Where one item is enough, the others go unchecked.
  items.some-pass:
    - {call: 'some|any', where_not: {ARGS: '!|\bnot\b'}, capture: {VALUE: receiver}, if: {request.input: value}}

  # A count that is kept in the caller's own session ends with a new session.
  throttle.partial:
    - {fact: throttle.applied, where: {MATCH: '^[^{]*[^=-][<>]'}, if: {session.counted: value}}
    - {fact: throttle.applied, where: {MATCH: '^\(?[\w$.>-]*(attempts|failures|tries)\w*\s*>'}, unless: {count.raised: callers}}
    - {call: '@EnableRateLimiting|RequireRateLimiting', unless: {limiter.installed: application}}
    - {fact: limit.configured, unless: {limiter.registered: request, limiter.shared: application}}

  # A Fastify plugin serves the scope that registers it and those below, unless `fastify-plugin` lifts it out.
  limiter.registered:
    - {call: register, where: {ARGS: '^\([^,]*rate[-_]?limit'}, everywhere: true, keywords: [rate-limit]}

  limiter.shared:
    - {fact: limiter.registered, if: {plugin.lifted: file}, keywords: [rate-limit]}

  plugin.lifted:
    - imports: fastify-plugin

  count.raised:
    - text: '\+=|\+\+|\+ ?1\b'
    - name: '\w*(incr|count)\w*'
    - call: '\w*(record|regist|fail|attempt|hit|append|push|add|bump)\w*'

  limiter.installed:
    - {call: UseRateLimiter, keywords: [UseRateLimiter]}

  throttle.skipped:
    - {call: '@SkipThrottle|@\w*limiter\.exempt', where_not: {ARGS: 'false'}}

  session.counted:
    - text: '\bsession(\.get\(["'']|\[["'':]|\.)\w*(tries|attempts|fail|count)'

  # A request that is sent in chunks has no Content-Length.
  body.partial:
    - {fact: body.limited, where: {MATCH: 'content-length|\.ContentLength\b'}}

  # An index that deletes a record at its date keeps one that has no date.
  expiry.left-out:
    - {fact: bearer.issued, where_not: {MATCH: 'expir|until'}, if: {expiry.by-date: function}}

  expiry.by-date:
    - {set: 'expires|expireAfterSeconds', where: {VALUE: '^0$'}}

  formula.partial:
    - {fact: formula.neutralised, where_not: {MATCH: 'escape_?formula|InjectionOptions'}, if: {cell.raw: callers}}

  cell.raw:
    - {call: 'writerow', where: {ARGS: '^\(\s*[\[(]([^\[\]]*,)?\s*\w+\.\w*(name|title|description|notes?|comment|message|memo)\s*[,\]]'}, where_not: {ARGS: '\bfor\b'}}

  jwt.hollow:
    - {fact: jwt.expiry, where: {VALUE: '^(undefined|null|nil|None)$'}}

  sessions.hollow:
    - {fact: sessions.revoked, where: {NAME: 'current_?(access_?)?(token|session)'}}

  # What is deleted on the way to refusing an old token is not deleted after a good one is used.
  token.hollow:
    - {fact: token.consumed, where: {CONDITION: 'expir[^|&]*<|>[^|&]*expir|^\(?[\w.]*expired'}, if: {request.failed: later}}
