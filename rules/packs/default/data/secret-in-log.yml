id: data/secret-in-log
title: Secrets stay out of logs
severity: medium
cwe: [532, 200, 312]
opens: secret.logged
unsure: {secret.maybe-filtered: match}
subject: secret in the log of $FUNCTION
action: Log an id or a masked form in place of the secret.
risk: Everyone who can read the logs, or their backups, can use it.
examples:
  open:
    - files:
        keys.go: |
          package keys

          func Issue(user User) {
          	apiKey := mint(user)
          	log.Printf("issued key %s", apiKey)
          }
    - files:
        reset.py: |
          def send(user, token):
              logger.info(f"reset for {user.id}: {token}")
  closed:
    - files:
        keys.go: |
          package keys

          func Issue(user User) {
          	apiKey := mint(user)
          	log.Printf("issued key %s", user.ID)
          }
    - files:
        reset.py: |
          def send(user, token):
              logger.info("sent a token, password reset for %s", user.id)
