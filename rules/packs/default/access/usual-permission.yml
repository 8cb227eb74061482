id: access/usual-permission
title: A new handler asks for the right that its neighbours ask for
severity: medium
cwe: [862, 863, 285]
opens: [changing.handler, reading.handler]
if: {permission.asked: omitted}
per: file
defers_to: [access/object-ownership, access/route-auth, access/action-auth, access/unchecked-id]
labels: {permission.asked: Its neighbours are guarded by}
subject: permission for $ROUTE
action: Apply the check that the neighbouring handlers apply.
risk: Someone whom the neighbouring handlers turn away can use this one.
examples:
  open:
    - files:
        plans.js: |
          const editors = (req, res, next) => (req.user.level > 1 ? next() : res.sendStatus(403))

          router.post("/plans", editors, (req, res) => res.json(plans.create(req.body)))
          router.put("/plans/:name", editors, (req, res) => res.json(plans.update(req.params.name, req.body)))
          router.post("/plans/import", (req, res) => res.json(plans.createMany(req.body)))
  closed:
    - files:
        plans.js: |
          const editors = (req, res, next) => (req.user.level > 1 ? next() : res.sendStatus(403))

          router.get("/plans", (req, res) => res.json(plans.all()))
          router.post("/plans", editors, (req, res) => res.json(plans.create(req.body)))
          router.put("/plans/:name", editors, (req, res) => res.json(plans.update(req.params.name, req.body)))
          router.post("/plans/import", editors, (req, res) => res.json(plans.createMany(req.body)))
