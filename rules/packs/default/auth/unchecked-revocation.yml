id: auth/unchecked-revocation
title: A key or a link that was revoked is refused
severity: medium
cwe: [613, 672, 287]
opens: token.accepted
if: {withdrawal.recorded: application}
fulfilled: {withdrawal.checked: callers}
same: KIND
labels: {withdrawal.recorded: It is marked as revoked at}
subject: revoked token in $FUNCTION
action: Refuse this key or link where it is marked as revoked.
risk: Revoking it changes nothing for whoever holds it.
examples:
  open:
    - files:
        shares.py: |
          class Share(db.Model):
              revoked_at = db.Column(db.DateTime)

          @bp.get("/shared/<token>")
          def shared(token):
              return Share.query.filter_by(token=token).first_or_404().text
  closed:
    - files:
        shares.py: |
          class Share(db.Model):
              revoked_at = db.Column(db.DateTime)

          @bp.get("/shared/<token>")
          def shared(token):
              return Share.query.filter_by(token=token, revoked_at=None).first_or_404().text
