id: data/shared-cache
title: One person's response is not cached for everyone
severity: medium
cwe: [524, 525, 200]
opens: response.shared
if: {caller.known: body}
unless: {cache.varies: body}
labels: {caller.known: It depends on the caller at}
facts:
  response.shared:
    - {string: '^(public\b.*max-age=[1-9]|(max-age=\d+, ?)?s-maxage=[1-9]|max-age=[1-9]\d*, ?public)', where_not: {PLACE: 'avatar|image|logo|static|asset|public|\bog\b'}}
    - {call: '@cache_page|@[\w.]*cache\.cached|@CacheTTL|@OutputCache|cachePublic'}
    - {call: '@cache_control|^expires_in', where: {ARGS: 'public\s*[:=]\s*true'}}
    - call: '\w*(cache|redis)\w*\.(a?set|setex|write|fetch|remember|get_?or_?(set|create)\w*)'
      capture: {VALUE: 1|key}
      where_not: {VALUE: &no-data 'sess|token|state|otp|code|lock|limit|nonce|user|tenant|account|org'}
      if: {caller.known: chain}
      unless: {caller.known: sources, key.secret: sources}
  key.secret:
    - string: *no-data
    - fact: random.token
    - fact: credential.read
    - parameter: 'user|tenant|account|org'
  cache.varies:
    - call: '@vary_on_\w+|patch_vary_headers'
    - string: '^vary$'
    - set: 'key_prefix|make_cache_key|VaryBy\w+'
subject: shared cache of $FUNCTION
action: Mark the response as `private`, or put the caller into the key that it is cached by.
risk: The next caller gets the first one's data.
examples:
  open:
    - files:
        me.js: |
          router.get("/me/orders", async (req, res) => {
            res.set("Cache-Control", "public, max-age=300")
            res.json(await db.order.findMany({ where: { userId: req.user.id } }))
          })
  closed:
    - files:
        me.js: |
          router.get("/me/orders", async (req, res) => {
            res.set("Cache-Control", "private, max-age=300")
            res.json(await db.order.findMany({ where: { userId: req.user.id } }))
          })
