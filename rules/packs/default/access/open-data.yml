id: access/open-data
title: A route that serves people's records has a sign-in somewhere on its way
severity: medium
cwe: [306, 862, 200]
opens: route.private
if: {records.personal: function, sign-in.exists: application}
unless:
  auth.checked: request
  signature.checked: request
  wrapper.unknown: body
  key.looked-up: body
  database.guarded: function
  route.catalogue: match
per: file
defers_to: [access/route-auth, access/action-auth, access/webhook-signature]
labels: {records.personal: It reaches people's records at, sign-in.exists: The application has sign-in at}
facts:
  records.personal:
    - fact: data.touched
      where: {MATCH: '(\b|_)(user|customer|patient|employee|subscriber|donor|invoice|payment|payout|payroll|order|member|driver|student)s\b|\b(customer|patient|employee|subscriber|invoice|payment|order|user)\.(findMany|objects|query\.all|all)|salar|phone|birth'}
      where_not: {MATCH: 'count|exists', METHOD: '^(create|insert|add|save)'}
  sign-in.exists:
    - {fact: auth.checked, keywords: [uthoriz, jwtVerify, requireAuth, requireUser, login_required, current_user, next-auth, locals.user]}
subject: route $ROUTE
action: Require a signed-in, permitted caller on this route.
risk: Anyone who can reach the server can read or change people's records.
examples:
  open:
    - files:
        shop.js: |
          const staff = requireUser("staff")

          router.get("/customers", async (req, res) => res.json(await db.query("select * from customers")))
  closed:
    - files:
        shop.js: |
          const staff = requireUser("staff")

          router.get("/customers", staff, async (req, res) => res.json(await db.query("select * from customers")))
