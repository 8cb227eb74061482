id: access/shared-settings
title: A route that changes the whole installation's settings asks for a role
severity: medium
cwe: [862, 863, 269]
opens: route.configures
if: {handler.for-staff: file}
unless: {right.named: request, caller.known: body}
per: file
defers_to: [access/route-auth, access/usual-permission, access/role-check]
labels: {handler.for-staff: Other routes ask for a role at}
facts:
  route.configures:
    - fact: route.writes
      where: {PLACE: '\s\S*/(settings|config|configuration|system|backups?|maintenance)(/|\s|$)'}
      where_not: {PLACE: '\s\S*(/(me|my|user|profile|account|preferences)\b|[:{<])'}
  right.named:
    - fact: handler.for-staff
    - {uses: '\w*(require|ensure|authori[sz]e)_?\w*(permissions?|roles?|scopes?)\w*$|\w*permissions?_?required$'}
subject: settings changed by $ROUTE
action: Require the administrator's role on this route.
risk: Anyone who is signed in can change how the installation works for everybody.
examples:
  open:
    - files:
        routes.js: |
          router.get("/logs", requireAdmin, showLogs)
          router.put("/mail/settings", requireLogin, saveMailSettings)
  closed:
    - files:
        routes.js: |
          router.get("/logs", requireAdmin, showLogs)
          router.put("/mail/settings", requireAdmin, saveMailSettings)
          router.put("/me/settings", requireLogin, savePreferences)
