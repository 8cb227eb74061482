id: data/password-in-clear
title: A password is stored only as a hash
severity: medium
cwe: [256, 312, 522]
opens: password.stored
unless: {password.hashed: earlier, password.hashed-by-model: application}
subject: password stored by $FUNCTION
action: Store a slow hash of the password (Argon2, scrypt or bcrypt), never the password.
risk: Any copy of the database gives away every user's password.
examples:
  open:
    - files:
        signup.py: |
          @app.post("/signup")
          def signup():
              password = request.form["password"]
              db.session.add(User(email=request.form["email"], password=password))
  closed:
    - files:
        signup.py: |
          @app.post("/signup")
          def signup():
              password = request.form["password"]
              db.session.add(User(email=request.form["email"], password=generate_password_hash(password)))
