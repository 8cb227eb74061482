id: access/route-auth
title: A new route checks who is calling, as its neighbours do
severity: high
cwe: [306, 862]
opens: route.private
fulfilled: {auth.checked: request, signature.checked: function}
sure: {auth.checked: siblings, route.administers: match}
unsure: {route.catalogue: match, wrapper.unknown: body, caller.known: function, database.guarded: function}
subject: route $FUNCTION
action: Require a signed-in, permitted caller on this route.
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
          router.get("/invoices", requireUser, async (req, res) => res.json(await db.invoice.findMany()))
          router.delete("/invoices/:id", requireUser, async (req, res) => res.json(await db.invoice.delete(req.params.id)))
