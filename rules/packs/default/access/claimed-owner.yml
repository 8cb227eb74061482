id: access/claimed-owner
title: Whose records are listed comes from the session, not from the request
severity: medium
cwe: [639, 862, 863]
opens: owner.claimed
if: {handler: body, auth.checked: request}
unless: {owner.maybe-checked: request, owner.shown-to-all: match}
per: file
defers_to: [access/object-ownership, access/unchecked-id, access/route-auth, access/role-check]
labels: {auth.checked: The caller is signed in by}
facts:
  owner.shown-to-all:
    - {fact: owner.claimed, where: {PLACE: 'admin|staff|internal|public|profile|follow|feed|posts?\b|review|comment|hook|users/|log_?-?in|sign_?-?in|mfa|recover|reset|verif'}}
subject: owner named by the request in $FUNCTION
action: Take the owner from the session, or check that the caller may act for the one who is named.
risk: A signed-in person can read someone else's records by sending their id.
examples:
  open:
    - files:
        orders.js: |
          router.get("/orders", requireUser, async (req, res) => {
            res.json(await db.order.findMany({ where: { userId: req.query.userId } }))
          })
  closed:
    - files:
        orders.js: |
          router.get("/orders", requireUser, async (req, res) => {
            res.json(await db.order.findMany({ where: { userId: req.user.id } }))
          })
