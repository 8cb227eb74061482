id: auth/revoke-on-suspension
title: Suspending an account ends its sessions and keys
severity: medium
cwe: [613, 672, 284]
opens: account.closed
if: {credential.home-made: application}
unless: {chore: match, standing.checked: application, account.new: body}
fulfilled: {keys.revoked: callers}
labels: {credential.home-made: Sessions or keys are used at}
subject: account suspended in $FUNCTION
action: Revoke the account's sessions and keys, or refuse a suspended account on every request.
risk: Whoever was suspended stays signed in.
examples:
  open:
    - files:
        users.js: |
          export const whoIs = (req) => db.session.findUnique({ where: { token: req.cookies.sid } })

          router.post("/users/:id/suspend", requireAdmin, async (req, res) => {
            await db.user.update({ where: { id: req.params.id }, data: { suspended: true } })
          })
  closed:
    - files:
        users.js: |
          export const whoIs = (req) => db.session.findUnique({ where: { token: req.cookies.sid } })

          router.post("/users/:id/suspend", requireAdmin, async (req, res) => {
            await db.user.update({ where: { id: req.params.id }, data: { suspended: true } })
            await db.session.deleteMany({ where: { userId: req.params.id } })
          })
