# Protections that are sure to fail, whatever the rest of the program does. `X.hollow` leaves the finding open.
facts:
  url.hollow:
    - {fact: url.checked, if: {host.bypassed: match}}
    # A list of local names misses every other name and spelling of an internal address.
    - {fact: url.checked, where: {MATCH: 'has\(|includes\(|\bin\b|contains\('}, if: {host.local: sources}, unless: {name.resolved: callers, host.foreign: sources}}
    - {string: '^127\.0\.0\.1$', unless: {name.resolved: file}}

  redirect.hollow:
    - {fact: redirect.checked, if: {host.bypassed: match}}

  host.local:
    - string: '^(localhost|127\.0\.0\.1)$'

  host.foreign:
    - {string: '^[\w-]+(\.[\w-]+)*\.[a-z]{2,}$', where_not: {MATCH: '\.(internal|local|localhost|localdomain)$'}}

  host.bypassed:
    # `https://example.com@attacker.net` starts with `https://example.com`.
    - {call: 'starts?_?with\??|HasPrefix|str_starts_with', capture: {PREFIX: last}, where: {PREFIX: '^["'']?https?://[\w.-]+["'']?$'}}
    - {call: '(includes?\??|contains|str_contains)', capture: {PART: last}, where: {PART: '^["''][\w-]+(\.[\w-]+)+["'']$'}, where_not: {RECEIVER: '^_$|s$|list|set'}}
    - {call: 'ends?_?with\??|HasSuffix|str_ends_with', capture: {SUFFIX: last}, where: {SUFFIX: '^["''][\w-]+(\.[\w-]+)+["'']$'}}

  # Flask keeps its session in the cookie, so whoever guesses can send an old one again.
  throttle.hollow:
    - {fact: throttle.applied, where: {MATCH: '^[^{]*[^=-][<>]'}, if: {session.counted: value}, unless: {session.on-server: application}, keywords: [flask]}
    - {fact: throttle.applied, if: {limiter.fresh: function}, keywords: [NewLimiter]}

  # In WordPress it says only that the address is one of the dashboard's.
  role.hollow:
    - {call: '^is_admin', where: {ARGS: '^\(\)$'}, paths: ["*.php"]}

  inflation.hollow:
    # It bounds what arrives, and not what that unpacks to.
    - {call: 'MaxBytesReader|LimitReader', where: {ARGS: '\.Body,'}}

  # A limiter that is made for each request is always full.
  limiter.fresh:
    - {call: 'rate\.NewLimiter', if: {go.function: around}, where_not: {FUNCTION: '^New|init|main|route|middleware'}, unless: {limiter.kept: body}}

  limiter.kept:
    - name: 'Load\w*|Get\w*|ok|exists|found|nil|\w*Handler\w*'

  body.partial:
    # A chunked request states no length.
    - {fact: body.limited, where: {MATCH: 'content.length'}, if: {body.streamed: body}}

  body.streamed:
    - call: 'request\.stream'
