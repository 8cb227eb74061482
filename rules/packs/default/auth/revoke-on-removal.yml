id: auth/revoke-on-removal
title: Removing a member ends their keys to the team
severity: medium
cwe: [613, 672, 284]
opens: member.removed
if: {key.outlives-membership: application}
unless: {chore: match}
fulfilled: {keys.revoked: callers}
labels: {key.outlives-membership: Keys are accepted at}
subject: member removed in $FUNCTION
action: Revoke the member's keys to this team, or check membership wherever a key is accepted.
risk: Someone who has left keeps access to the team's data.
examples:
  open:
    - files:
        team.js: |
          export async function teamOf(req) {
            const key = await db.apiKey.findUnique({ where: { hash: sha(req.get("x-api-key")) } })
            return key.teamId
          }

          router.delete("/members/:id", requireOwner, async (req, res) => {
            await db.membership.deleteMany({ where: { teamId: req.team.id, userId: req.params.id } })
          })
  closed:
    - files:
        team.js: |
          export async function teamOf(req) {
            const key = await db.apiKey.findUnique({ where: { hash: sha(req.get("x-api-key")) } })
            return key.teamId
          }

          router.delete("/members/:id", requireOwner, async (req, res) => {
            await db.membership.deleteMany({ where: { teamId: req.team.id, userId: req.params.id } })
            await db.apiKey.deleteMany({ where: { teamId: req.team.id, userId: req.params.id } })
          })
