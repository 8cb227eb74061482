id: data/weak-password-hash
title: A password's hash is slow and salted
severity: medium
cwe: [916, 328, 759]
opens: password.digested
unless: {password.stretched: body}
facts:
  password.digested:
    - {fact: value.digested, where: {MATCH: '[(,+{ $]([\w$]+(\.|->))*(new_?|plain_?|raw_?)?password(\.\w+\([^()]*\))?\s*[)+}.]'}, where_not: {PLACE: 'pwned|breach|hibp|legacy|fingerprint|cache|reset_?token'}}
  password.stretched:
    - name: '\w*(bcrypt|argon2|scrypt|pbkdf2|hashpw|pwned)\w*'
    - string: pwnedpasswords
subject: password hashed in $FUNCTION
action: Hash the password with Argon2, scrypt or bcrypt.
risk: Whoever gets a copy of the database can try billions of guesses a second.
examples:
  open:
    - files:
        users.py: |
          def protect(password):
              return hashlib.sha256(password.encode()).hexdigest()
  closed:
    - files:
        users.py: |
          def protect(password):
              return bcrypt.hashpw(password.encode(), bcrypt.gensalt())
