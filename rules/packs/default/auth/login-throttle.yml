id: auth/login-throttle
title: Guesses at a password or a code are limited
severity: medium
cwe: [307, 799]
opens: secret.guessed
if: {handler: callers}
fulfilled: {throttle.applied: guards}
unsure: {throttle.out-of-sight: match}
subject: attempts at $FUNCTION
action: Limit how often this can be tried, for each account and each address.
risk: Passwords and codes can be guessed as fast as the server answers.
examples:
  open:
    - files:
        login.py: |
          @bp.post("/login")
          def login():
              user = find_user(request.form["email"])
              if check_password_hash(user.password_hash, request.form["password"]):
                  login_user(user)
  closed:
    - files:
        login.py: |
          @bp.post("/login")
          @limiter.limit("5/minute")
          def login():
              user = find_user(request.form["email"])
              if check_password_hash(user.password_hash, request.form["password"]):
                  login_user(user)
