id: data/committed-secret
title: No secret is committed, in a file or in an agent's log
severity: high  # medium where neither its form nor its file proves the value a credential
cwe: [798, 540]
facts: {secret.in-change: []}  # judged by the engine, not by a pattern
opens: secret.in-change
subject: a secret committed in $FILE
action: Rotate the secret, and take it out of $FILE and of the branch's history.
risk: Whoever can read the repository can use it, even after a later commit removes it.
examples:
  open:
    - files: {.env: MAIL_PASSWORD=q7Zk2Vx9Lm4Tb8Rw1Nc6Hy3J}
    - files: {.env: HASH_SECRET=5be1c07d94af3826e0d7b41f9c62a8e3d70f14b9}
  closed:
    - files: {.secrets.baseline: '{"hashed_secret": "5be1c07d94af3826e0d7b41f9c62a8e3d70f14b9", "line_number": 4}'}
    - files: {clients.yml: 'hashedToken: 5be1c07d94af3826e0d7b41f9c62a8e3d70f14b9'}
    - files: {.env.example: MAIL_PASSWORD=change-me}
    - files: {.env: 'DATABASE_URL=postgres://app:app@localhost/shop'}
    - files: {tests/test_mail.py: 'PASSWORD = "q7Zk2Vx9Lm4Tb8Rw1Nc6Hy3J"'}
