id: auth/token-expiry
title: A reset, invitation or sign-in token expires
severity: medium
cwe: [613, 640, 672]
opens: token.redeemed
unless: {token.kept-for-later: match}
fulfilled: {age.filtered: value, age.in-lookup: match, age.checked: callers, store.forgets: file}
deed: access.granted
about: {request.input: [age.checked]}
unsure: {token.cached: match}
subject: age of the token in $FUNCTION
action: Refuse this token once it is older than a short, fixed time.
risk: An unused link opens the account for ever.
examples:
  open:
    - files:
        reset.py: |
          @bp.post("/reset")
          def finish():
              reset = PasswordReset.query.filter_by(token=request.form["token"]).first_or_404()
              reset.user.password_hash = hash_password(request.form["password"])
              db.session.commit()
  closed:
    - files:
        reset.py: |
          @bp.post("/reset")
          def finish():
              reset = PasswordReset.query.filter_by(token=request.form["token"]).first_or_404()
              if reset.expires_at < now():
                  abort(410)
              reset.user.password_hash = hash_password(request.form["password"])
              db.session.commit()
