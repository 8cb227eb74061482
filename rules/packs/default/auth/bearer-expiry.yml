id: auth/bearer-expiry
title: A stored session or refresh token expires
severity: medium
cwe: [613, 672]
opens: bearer.issued
fulfilled: {store.expires: function, store.forgets: function, bearer.age-checked: file, login.may-expire: application}
doubts: {expiry.left-out: match}
sure: {bearer.undated: match, bearer.required: file, login.read: application}
labels: {login.read: Tokens are looked up at, bearer.required: Tokens are accepted at}
subject: token issued in $FUNCTION
action: Store when this token expires, and refuse it after that.
risk: A copy of the token signs its holder in for ever.
examples:
  open:
    - files:
        sessions.js: |
          export async function issue(userId) {
            const token = crypto.randomUUID()
            await db.session.create({ data: { token, userId } })
            return token
          }
  closed:
    - files:
        sessions.js: |
          export async function issue(userId) {
            const token = crypto.randomUUID()
            await db.session.create({ data: { token, userId, expiresAt: inOneDay() } })
            return token
          }

          export const find = (token) => db.session.findFirst({ where: { token, expiresAt: { gt: new Date() } } })
