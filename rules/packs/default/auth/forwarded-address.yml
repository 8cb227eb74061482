id: auth/forwarded-address
title: A limit does not count by an address that the caller chooses
severity: medium
cwe: [348, 307, 290]
opens: address.claimed
if: {address.decides: callers}
unless: {address.from-proxy: body}
facts:
  address.claimed:
    - {string: '^(http_)?x.forwarded.for$', unless: {log.written: around}}
  limiter.keyed:
    - set: 'key_?(generator|func)'
  address.decides:
    - fact: limiter.keyed
    - {fact: throttle.applied, where_not: {NAME: '^@'}, if: {address.claimed: function}}
  # A proxy adds what it saw to the end of the list.
  address.from-proxy:
    - call: 'pop|at|last|r?partition|rsplit|LastIndex\w*|^len|^end'
    - {set: '\w+', where: {VALUE: '\[-\w+\]|length\s*-'}}
    - name: '\w*trust\w*'
sure: {secret.guessed: callers, limiter.keyed: callers}
subject: forwarded address in $FUNCTION
action: Count by the address that your own proxy saw, and by the account.
risk: A caller who sends a new X-Forwarded-For header each time is never limited.
examples:
  open:
    - files:
        limits.js: |
          export const perCaller = rateLimit({ limit: 5, keyGenerator: (req) => req.headers["x-forwarded-for"] })
  closed:
    - files:
        limits.js: |
          export const perCaller = rateLimit({ limit: 5, keyGenerator: (req) => req.ip })
