id: auth/unchecked-expiry
title: A key or a link that has an expiry is refused after it
severity: medium
cwe: [613, 672, 324]
opens: token.accepted
if: {lifetime.recorded: application}
fulfilled: {age.filtered: value, age.in-lookup: match, age.checked: callers}
unsure: {token.cached: match, record.asked-if-live: body, store.forgets: application}
same: KIND
labels: {lifetime.recorded: Its expiry is recorded at}
subject: age of the token in $FUNCTION
action: Refuse this key or link once its recorded expiry has passed.
risk: It works for ever, while its owner believes that it has expired.
examples:
  open:
    - files:
        shares.py: |
          class Share(db.Model):
              expires_at = db.Column(db.DateTime)

          @bp.get("/shared/<token>")
          def shared(token):
              link = Share.query.filter_by(token=token).first_or_404()
              return link.text
  closed:
    - files:
        shares.py: |
          class Share(db.Model):
              expires_at = db.Column(db.DateTime)

          @bp.get("/shared/<token>")
          def shared(token):
              return Share.query.filter(Share.token == token, Share.expires_at > now()).first_or_404().text
