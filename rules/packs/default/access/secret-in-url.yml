id: access/secret-in-url
title: A secret does not travel in a URL
severity: medium
cwe: [598, 532]
opens: url.holds-secret
subject: secret in the redirect of $FUNCTION
action: Hand the secret over in the response's body or in the session, not in the address.
risk: Addresses are kept in browser history, proxy logs and Referer headers.
examples:
  open:
    - files:
        keys.js: |
          router.post("/keys", async (req, res) => {
            const key = await keys.create(req.user)
            res.redirect(`/keys?api_key=${key.secret}`)
          })
  closed:
    - files:
        keys.js: |
          router.post("/keys", async (req, res) => {
            const key = await keys.create(req.user)
            res.redirect(`/keys?created=${key.id}`)
          })
