id: auth/session-expiry
title: A session or remember-me token expires on the server
severity: high
cwe: [613]
opens: session.issued
fulfilled: {store.expires: function, store.forgets: function, session.age-checked: application}
about: {random.token: [store.expires]}
sure: {session.undated: match, cookie.read: application}
unsure: {token.unread: value}
same: COOKIE
labels: {cookie.read: The cookie is accepted at}
subject: token in the $COOKIE cookie
action: "Give the token in the $COOKIE cookie a server-side expiry: store when it was issued, and refuse it once it is too old."
risk: A cookie's max-age binds only the browser, so a copy of the token signs its holder in for ever.
examples:
  open:
    - files:
        auth.py: |
          def login(user, response):
              token = secrets.token_urlsafe(32)
              TOKENS[token] = user.id
              response.set_cookie("remember", token, max_age=30 * 86400)

          def current_user(request):
              # TODO: refuse it when expires_at < now
              return TOKENS.get(request.cookies.get("remember"))
    - files:
        shop/auth.py: |
          from . import tokens

          def login(user, response):
              response.set_cookie(tokens.COOKIE, tokens.issue(user), max_age=86400)

          def current_user(request):
              return tokens.owner(request.cookies[tokens.COOKIE])
        shop/tokens.py: |
          COOKIE = "sid"

          def issue(user):
              token = uuid.uuid4().hex
              db.execute("INSERT INTO logins VALUES (?, ?, ?)", (token, user.id, time.time()))
              return token

          def owner(token):
              return db.execute("SELECT user_id FROM logins WHERE token = ?", (token,)).fetchone()

          def reset_owner(token):
              return db.execute("SELECT user_id FROM resets WHERE token = ? AND expires_at > ?", (token, time.time()))
  closed:
    - files:
        auth.py: |
          def login(user, response):
              token = secrets.token_urlsafe(32)
              TOKENS[token] = (user.id, time.time())
              response.set_cookie("remember", token)

          def current_user(request):
              user, since = TOKENS[request.cookies.get("remember")]
              return None if time.time() - since > MONTH else user
    - files:
        auth.py: |
          def login(user, response):
              token = secrets.token_urlsafe(32)
              redis.set(f"remember:{token}", user.id, ex=MONTH)
              response.set_cookie("remember", token)
    - files:
        views.py: |
          def login(request, response):
              row = Remembered.objects.create(user=request.user, token=get_random_string(40))
              response.set_cookie("remember", row.token)

          def restore(request):
              return Remembered.objects.filter(token=request.COOKIES.get("remember"), created__gte=cutoff()).first()
    - files:
        views.py: |
          def pick(request, response):
              response.set_cookie("theme", request.form["theme"], max_age=YEAR)
