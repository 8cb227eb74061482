id: data/cached-copy
title: Deleting a record also takes it out of the cache
severity: medium
cwe: [459, 524, 212]
opens: row.deleted
if: {record.cached: application}
unless: {chore: match, access.withdrawn: match}
fulfilled: {store.erased: request, cache.maybe-cleared: callers, deletion.hooked: application}
same: MODEL
labels: {record.cached: It is cached at}
facts:
  record.cached:
    - fact: store.written
      where: {ARGS: '^\((ctx, )?(f|\$)?["''`](\w+:)??(?P<MODEL>[a-z]+?)s?[:/._-]["'']?\s*[{$#+.%]'}
      where_not: {ARGS: '[,=:]\s*[1-6]?\d\s*[,)}]'}
      keywords: [ache, edis, rdb]
subject: cached $MODEL deleted in $FUNCTION
action: Delete the cache's copy together with its record.
risk: What the user deleted is still served.
examples:
  open:
    - files:
        notes.js: |
          export const keep = (note) => redis.set(`note:${note.id}`, note.text)

          router.delete("/notes/:id", requireUser, async (req, res) => {
            await db.note.delete({ where: { id: req.params.id, userId: req.user.id } })
          })
  closed:
    - files:
        notes.js: |
          export const keep = (note) => redis.set(`note:${note.id}`, note.text)

          router.delete("/notes/:id", requireUser, async (req, res) => {
            await db.note.delete({ where: { id: req.params.id, userId: req.user.id } })
            await redis.del(`note:${req.params.id}`)
          })
