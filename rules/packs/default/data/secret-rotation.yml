id: data/secret-rotation
title: A secret that is taken out of the code is also replaced
severity: medium
cwe: [798, 540, 522]
opens: secret.removed
unverifiable: true
subject: secret that was committed in $FILE
action: Revoke this secret at its issuer, and use a new one.
risk: It is still in the repository's history, and still works.
examples:
  open:
    - files:
        mail.py: |
          MAIL_API_KEY = os.environ["MAIL_API_KEY"]
      before:
        mail.py: |
          MAIL_API_KEY = "k7Qw2ZpL9xRt4VbN8mYc"
  closed:
    - files:
        mail.py: |
          MAIL_API_KEY = os.environ["MAIL_API_KEY"]
      before:
        mail.py: |
          MAIL_API_KEY = "your-key-goes-here-123"
