id: auth/token-audience
title: Another issuer's token was meant for this application
severity: medium
cwe: [287, 345, 863]
opens: token.foreign
fulfilled: {audience.checked: function}
facts:
  token.foreign:
    - {call: verifyIdToken, where: {ARGS: '^\(\s*\{'}}
    - call: 'id_token\.verify_(oauth2_)?token|GoogleIdTokenVerifier\.Builder|GoogleJsonWebSignature\.ValidateAsync'
    - {call: 'idtoken\.Validate', where: {ARGS: '""\)$'}}
    - {fact: jwt.verified, if: {issuer.shared: file}}
    - {set: SkipClientIDCheck, where: {VALUE: '^true$'}}
  issuer.shared:
    - string: '^https://(www\.googleapis\.com/oauth2|accounts\.google\.com|appleid\.apple\.com|login\.microsoftonline\.com|token\.actions\.githubusercontent\.com)'
  audience.checked:
    - {set: 'audience|aud', where_not: {VALUE: '^(None|null|undefined)$'}}
    - test: '\b(aud|azp|audience)\b'
    - call: 'setAudience|With\w*Audience'
    - {call: 'verify_(oauth2_)?token', capture: {AUDIENCE: 3}, where: {AUDIENCE: '^[^N]'}}
subject: token accepted in $FUNCTION
action: Require this application's client id as the token's audience.
risk: Any other site that a person signs in to can replay their token here.
examples:
  open:
    - files:
        google.js: |
          export const whoIs = (idToken) => client.verifyIdToken({ idToken })
  closed:
    - files:
        google.js: |
          export const whoIs = (idToken) => client.verifyIdToken({ idToken, audience: CLIENT_ID })
