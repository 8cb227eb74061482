id: data/stale-cache
title: Taking access away also takes it out of the cache
severity: medium
cwe: [524, 613, 672]
opens: access.withdrawn
if: {access.cached: application}
unless: {chore: match}
fulfilled: {store.erased: request, cache.maybe-cleared: callers}
labels: {access.cached: It is cached at}
facts:
  access.withdrawn:
    - {fact: member.removed}
    - {fact: role.changed}
    - {fact: account.closed}
    - {fact: data.altered, where: {MATCH: '^[^{]*(api|permission|share|grant).*(revok|delete|destroy)|^\s*delete from (api|permission|share|grant)'}}
  access.cached:
    - {fact: store.written, where: {MATCH: &access 'perm|role|member|acl|access|api_?-?key|auth|grant'}, where_not: {MATCH: 'limit|attempt|state|token|[,=:]\s*[1-6]?\d\s*[,)}]'}, keywords: [ache, edis, rdb]}
    - {call: '@(functools\.)?(lru_)?cached?|@Cacheable|@[\w.]*memoize', where: {FUNCTION: *access}, where_not: {FUNCTION: 'client|config|settings|jwks'}, keywords: [ache, memoize]}
  cache.maybe-cleared:
    - {call: '\w*(invalidate|evict|bust|purge|forget|expire|flush|uncache|clear)\w*', guess: true}
    - {fact: store.written, guess: true}
subject: cached access after $FUNCTION
action: Delete the cached copy of this person's access when it changes.
risk: They keep what was taken away until the cache runs out.
examples:
  open:
    - files:
        roles.js: |
          export async function roleOf(id) {
            const user = await db.user.findUnique({ where: { id } })
            await redis.set(`role:${id}`, user.role, "EX", 86400)
          }

          router.put("/users/:id/role", requireAdmin, async (req, res) => {
            await db.user.update({ where: { id: req.params.id }, data: { role: req.body.role } })
          })
  closed:
    - files:
        roles.js: |
          export async function roleOf(id) {
            const user = await db.user.findUnique({ where: { id } })
            await redis.set(`role:${id}`, user.role, "EX", 86400)
          }

          router.put("/users/:id/role", requireAdmin, async (req, res) => {
            await db.user.update({ where: { id: req.params.id }, data: { role: req.body.role } })
            await redis.del(`role:${req.params.id}`)
          })
