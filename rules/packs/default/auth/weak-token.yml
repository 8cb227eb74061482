id: auth/weak-token
title: A token or a code comes from a secure random source
severity: medium
cwe: [338, 330]
opens: secret.made
subject: secret made in $FUNCTION
action: Make it with the platform's cryptographic generator, such as `secrets`, `crypto.randomBytes` or `crypto/rand`.
risk: Someone who has seen a few values can work out the next, and use it first.
examples:
  open:
    - files:
        reset.js: |
          export function begin(user) {
            user.resetToken = Math.random().toString(36).slice(2)
          }
    - files:
        codes.py: |
          import random

          def generate_otp():
              return "".join(random.choices(DIGITS, k=6))
  closed:
    - files:
        reset.js: |
          export function begin(user) {
            user.resetToken = crypto.randomBytes(32).toString("hex")
            user.colour = COLOURS[Math.floor(Math.random() * COLOURS.length)]
          }
