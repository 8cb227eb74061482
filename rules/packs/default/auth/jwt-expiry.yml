id: auth/jwt-expiry
title: A signed token has an expiry
severity: high
cwe: [613]
opens: jwt.signed
fulfilled: {jwt.expiry: value, jwt.default-expiry: application}
unsure: {jwt.expiry-nearby: callers}
subject: JWT issued in $FUNCTION
action: Put an `exp` claim in this token.
risk: Nothing can take a signed token back, so one without an expiry is accepted for ever.
examples:
  open:
    - files:
        auth.py: |
          def issue(user):
              claims = {"sub": user.id, "iat": int(time.time())}
              return {"token": jwt.encode(claims, KEY), "expires_in": 900}
  closed:
    - files:
        auth.py: |
          def issue(data):
              claims = data.copy()
              claims.update({"exp": now() + LIFETIME})
              return jwt.encode(claims, KEY)
