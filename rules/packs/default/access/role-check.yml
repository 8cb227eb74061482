id: access/role-check
title: A page for administrators asks for their role
severity: medium
cwe: [862, 863, 285]
opens: staff.served
if: {auth.checked: guards}
fulfilled: {role.required: guards, role.tested: guards}
deed: deed.done
sure: {role.known: application}
unsure: {role.guards-area: application, wrapper.unknown: body}
per: file
defers_to: [access/route-auth, access/action-auth, access/object-ownership, access/usual-permission]
labels: {auth.checked: Any signed-in caller passes at, role.known: The application has roles at}
facts:
  staff.served:
    - {fact: route.private, where: &area {PLACE: '(^|[ /.])(admin|back_?-?office|staff|moderation)(s?/|Controller|\.(py|[jt]s|go)\b)'}}
    - {fact: action.private, where: *area}
  # Whatever it is called, it turns a caller away for what they are.
  role.tested:
    - {test: '\brole\s*[!=]==?\s*["''](admin|staff)', if: {caller.known: sources}}
    - {test: 'admin|staff|superuser|moderator|role|permission|\bscopes?\b|groups', where_not: {MATCH: '\b(body|dto|input|form|payload)\b|^\W*is_admin\(\)'}, guess: true}
    - {uses: '\w*(admin|staff|superuser|moderator|roles?|permissions?|polic(y|ies)|authori[sz]e)\w*[!?]?$', where_not: {NAME: '(router|controller|service|routes|bp|blueprint|client|path)$|^@(Controller|Authorize)$|^is_admin$'}, guess: true}
  role.known:
    - {test: '(is_?|\.)(admin|staff|superuser)\b|\brole\b.*admin', keywords: [dmin, DMIN, taff]}
    - {fact: role.required, keywords: [dmin, DMIN, taff]}
  # A set-up that names the area may guard all of it.
  role.guards-area:
    - {fact: role.required, if: {area.named: body}, unless: {route: body}, keywords: [/admin, /staff, /backoffice]}
    - {call: '.*', where: {MATCH: '(?s)^[^;]*Matchers\([^)]*"[\w/]*/(admin|staff|backoffice)', METHOD: '^(has|access)'}, keywords: [Matchers]}
  area.named:
    - string: '/(admin|staff|backoffice)'
subject: role for $ROUTE
action: Require an administrator's role here, and not only a sign-in.
risk: Anyone with an account can do what is meant for administrators.
examples:
  open:
    - files:
        admin/credits.js: |
          function requireUser(req, res, next) {
            if (!req.session.userId) return res.sendStatus(401)
            next()
          }

          export const seesMenu = (user) => user.role === "admin"

          router.post("/credits", requireUser, async (req, res) => {
            await db.credit.create({ data: { amount: 500 } })
          })
  closed:
    - files:
        admin/credits.js: |
          function requireUser(req, res, next) {
            if (!req.session.userId) return res.sendStatus(401)
            next()
          }

          export const seesMenu = (user) => user.role === "admin"

          router.post("/credits", requireUser, async (req, res) => {
            if (req.user.role !== "admin") return res.sendStatus(403)
            await db.credit.create({ data: { amount: 500 } })
          })
