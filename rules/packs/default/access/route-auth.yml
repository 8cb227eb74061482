id: access/route-auth
title: A new route checks who is calling, as its neighbours do
severity: high
cwe: [306, 862]
opens: route.private
fulfilled: {auth.checked: guards, signature.checked: guards}
doubts: {role.wanted: match}
proves: [306]
deed: deed.done
sure: {route.guarded: siblings, route.administers: match, route.privileged: match}
unsure: {route.catalogue: match, key.looked-up: body, wrapper.unknown: body, database.guarded: function}
labels: {route.guarded: A neighbour is guarded at}
facts:
  # A key that is looked up may be the check, however a wrong one is answered; and whoever has a link may be meant to get in.
  key.looked-up:
    - {fact: data.touched, if: {credential.read: chain}}
    - {call: '(find|get|filter)_?by\w*!?', where: {MATCH: token}, if: {request.input: sources}}
subject: route $ROUTE
action: Require a signed-in caller on this route.
risk: Anyone who can reach the server can read or change what it handles.
examples:
  open:
    - files:
        invoices.js: |
          router.get("/invoices", requireUser, async (req, res) => res.json(await db.invoice.findMany()))
          router.delete("/invoices/:id", async (req, res) => res.json(await db.invoice.delete(req.params.id)))
  unsure:
    - files:
        invoices.js: |
          router.get("/invoices", async (req, res) => res.json(await db.invoice.findMany()))
          router.delete("/invoices/:id", async (req, res) => res.json(await db.invoice.delete(req.params.id)))
  closed:
    - files:
        invoices.js: |
          function requireUser(req, res, next) {
            if (!req.session.userId) return res.sendStatus(401)
            next()
          }

          router.get("/invoices", requireUser, async (req, res) => res.json(await db.invoice.findMany()))
          router.delete("/invoices/:id", requireUser, async (req, res) => res.json(await db.invoice.delete(req.params.id)))
