id: auth/logout-revocation
title: Signing out ends the session on the server
severity: medium
cwe: [613, 672]
opens: logout.handled
if: {login.kept: application}
fulfilled: {login.ended: function}
per: file
labels: {login.kept: The token is issued at}
subject: sign-out at $ROUTE
action: Delete or revoke the stored session or refresh token, besides clearing the cookie.
risk: A copy of the token goes on working after its owner has signed out.
examples:
  open:
    - files:
        auth.js: |
          router.post("/login", async (req, res) => {
            const token = crypto.randomUUID()
            await db.session.create({ data: { token, userId: req.user.id } })
            res.cookie("sid", token)
          })

          router.post("/logout", async (req, res) => {
            res.clearCookie("sid")
          })
  closed:
    - files:
        auth.js: |
          router.post("/login", async (req, res) => {
            const token = crypto.randomUUID()
            await db.session.create({ data: { token, userId: req.user.id } })
            res.cookie("sid", token)
          })

          router.post("/logout", async (req, res) => {
            await db.session.deleteMany({ where: { token: req.cookies.sid } })
            res.clearCookie("sid")
          })
