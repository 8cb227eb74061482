id: acme/admin-route
title: A route under /admin checks who is asking
severity: high
cwe: [306]
facts:
  acme.admin-route: [{fact: route, where: {PATH: '/admin\b'}}]
opens: acme.admin-route
fulfilled: {auth.checked: guards}
subject: route $PATH
action: Put @staff_only on $PATH.
risk: Anyone on the internet can use this admin page.
examples:
  open:
    - files:
        app.py: |
          @app.post("/admin/refund")
          def refund():
              return payments.refund(request.form["order"])
  closed:
    - files:
        app.py: |
          @app.post("/admin/refund")
          @staff_only
          def refund():
              return payments.refund(request.form["order"])
    - files:
        app.py: |
          @app.get("/pricing")
          def pricing():
              return PRICES
