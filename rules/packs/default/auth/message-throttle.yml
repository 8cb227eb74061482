id: auth/message-throttle
title: A route that mails or texts anyone is limited, as its neighbours are
severity: medium
cwe: [770, 799, 307]
opens: message.asked-for
fulfilled: {throttle.applied: guards}
deed: message.sent
sure: {route.throttled: siblings}
labels: {route.throttled: A neighbour is limited at}
subject: messages sent by $ROUTE
action: Limit how often this can be asked for, for each address and each caller.
risk: Anyone can flood a mailbox or a phone, at the project's cost.
examples:
  open:
    - files:
        auth.py: |
          @bp.post("/login")
          @limiter.limit("5/minute")
          def login():
              return sign_in(request.form)

          @bp.post("/forgot")
          def forgot():
              send_reset_mail(request.form["email"])
  closed:
    - files:
        auth.py: |
          @bp.post("/forgot")
          @limiter.limit("3/hour")
          def forgot():
              send_reset_mail(request.form["email"])
