id: auth/jwt-checks
title: A token's lifetime and signature are not waved through
severity: medium
cwe: [347, 613, 345]
opens: jwt.check-off
unless: {jwt.unverified: around}
facts:
  jwt.check-off:
    - {set: 'ValidateLifetime|RequireSignedTokens|verify_exp(iration)?', where: {VALUE: '^false$'}, where_not: &on-purpose {PLACE: 'expired|refresh|logout|dev'}}
    - {set: 'ignoreExpiration|SkipClaimsValidation|SkipExpiryCheck|InsecureSkipSignatureCheck', where: {VALUE: '^true$'}, where_not: *on-purpose}
    - {set: 'algorithms?', where: {VALUE: '["'']none["'']'}}
    - {set: SignatureValidator, where: {VALUE: '=>\s*new J\w+Token\('}}
    - {uses: 'UnsafeAllowNoneSignatureType|WithoutClaimsValidation', where_not: *on-purpose}
subject: token check switched off in $FUNCTION
action: Verify the token's signature and expiry.
risk: An expired or a forged token is accepted.
examples:
  open:
    - files:
        strategy.js: |
          export const strategy = new JwtStrategy({ secretOrKey: KEY, ignoreExpiration: true }, findUser)
  closed:
    - files:
        strategy.js: |
          export const strategy = new JwtStrategy({ secretOrKey: KEY }, findUser)
