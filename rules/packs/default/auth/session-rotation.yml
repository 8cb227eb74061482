id: auth/session-rotation
title: Signing in starts a new session
severity: medium
cwe: [384]
opens: session.assigned
if: {identity.proved: callers}
unless: {session.preliminary: match}
fulfilled: {session.rotated: callers}
labels: {identity.proved: The caller signs in at}
facts:
  # The id of an exchange with a provider, or of the provider, says nothing of who the caller is.
  session.preliminary:
    - fact: session.assigned
      where: {MATCH: '^[^=,]*(request|req|transaction|txn|flow|challenge|attempt|correlation|state|nonce|provider|idp|connection)_?id\b'}
subject: session at sign-in in $FUNCTION
action: Give the session a new id before marking it as signed in.
risk: Whoever planted or saw the id before the sign-in shares the signed-in session.
examples:
  open:
    - files:
        auth.js: |
          router.post("/login", async (req, res) => {
            const user = await users.authenticate(req.body.email, req.body.password)
            req.session.userId = user.id
          })
  closed:
    - files:
        auth.js: |
          router.post("/login", async (req, res) => {
            const user = await users.authenticate(req.body.email, req.body.password)
            await new Promise((done) => req.session.regenerate(done))
            req.session.userId = user.id
          })
