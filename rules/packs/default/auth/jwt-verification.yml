id: auth/jwt-verification
title: A token is verified before it is believed
severity: high
cwe: [347, 345]
opens: jwt.unverified
if: {handler: callers, request.input: value}
fulfilled: {jwt.verified: callers, signature.verified: function}
deed: deed.done
about: {request.input: [jwt.verified, signature.verified]}
unsure: {claims.incidental: around}
subject: JWT read in $FUNCTION
action: Verify this token's signature and expiry before using its claims.
risk: Anyone can write a token that says whatever they like.
examples:
  open:
    - files:
        auth.js: |
          export function requireUser(req, res, next) {
            req.user = jwt.decode(req.headers.authorization.slice(7))
            next()
          }
  closed:
    - files:
        auth.js: |
          export function requireUser(req, res, next) {
            req.user = jwt.verify(req.headers.authorization.slice(7), KEY)
            next()
          }
