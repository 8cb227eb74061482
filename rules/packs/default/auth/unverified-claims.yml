id: auth/unverified-claims
title: A token that names the caller is verified
severity: medium
cwe: [347, 345, 287]
opens: jwt.unverified
if: {identity.claimed: body}
unless: {request.input: value, jwt.verified: file, chore: match, token.received: callers}
fulfilled: {signature.verified: callers}
unsure: {claims.incidental: around}
facts:
  identity.claimed:
    - {uses: '\w+\.(sub|user_?id|roles?|Subject|getSubject)$', where: {PLACE: 'auth|identif|guard|session|middleware|current|token|socket'}}
    - {string: '^(sub|user_id|role)$', where: {PLACE: 'auth|identif|guard|session|middleware|current|token|socket'}}
  # One that came from its issuer over TLS, or that a browser reads to draw a page.
  token.received:
    - fact: oauth.exchanged
    - name: 'localStorage|sessionStorage|window|document|id_?token'
labels: {identity.claimed: Its claims are believed at}
subject: JWT read in $FUNCTION
action: Verify this token's signature and expiry before using its claims.
risk: Anyone can write a token that says whatever they like.
examples:
  open:
    - files:
        auth.js: |
          export async function identify(token) {
            const claims = decodeJwt(token)
            return claims.sub
          }
  closed:
    - files:
        auth.js: |
          export async function identify(token) {
            const { payload: claims } = await jwtVerify(token, KEYS)
            return claims.sub
          }
