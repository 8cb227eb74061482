id: auth/csrf
title: A change that a cookie authorises is protected from other sites
severity: medium
cwe: [352]
opens: route.exposed
unless: {bearer.required: request}
fulfilled: {csrf.checked: guards}
deed: deed.done
subject: requests to $ROUTE from other sites
action: Require a CSRF token, or check the Origin header, on this route.
risk: Another site's page can make this change in the name of whoever is signed in.
examples:
  open:
    - files:
        app.py: |
          app = Flask(__name__)
          app.config["SESSION_COOKIE_SAMESITE"] = "None"

          @app.post("/email")
          @login_required
          def change_email():
              current_user.email = request.form["email"]
  closed:
    - files:
        app.py: |
          app = Flask(__name__)
          CSRFProtect(app)
          app.config["SESSION_COOKIE_SAMESITE"] = "None"

          @app.post("/email")
          @login_required
          def change_email():
              current_user.email = request.form["email"]
