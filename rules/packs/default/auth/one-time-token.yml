id: auth/one-time-token
title: A reset, invitation or sign-in token works once
severity: medium
cwe: [640, 294, 613]
opens: token.redeemed
fulfilled: {token.consumed: callers, token.spent: value}
about: {request.input: [token.consumed]}
subject: one-time token in $FUNCTION
action: Delete the token, or mark it as used, when it is redeemed.
risk: Anyone who later finds the link, in a mailbox or a history, can use it again.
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
              reset.user.password_hash = hash_password(request.form["password"])
              db.session.delete(reset)
              db.session.commit()
