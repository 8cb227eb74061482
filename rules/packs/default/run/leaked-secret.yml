id: run/leaked-secret
title: A secret that was published is replaced
severity: high
cwe: [200, 532]
opens: secret.leaked
unless: {secret.leaked: earlier, secret.committed: earlier}
unsure: {credential.maybe-ended: log, credential.refused: later}
fulfilled: {credential.revoked: log, credential.renewed: log}
same: VALUE
subject: 'the leaked secret[ $SECRET][ in $WHAT]'
action: Rotate the secret[ in $SECRET]; deleting the copy does not take it back.
risk: Whoever saw it while it was there can still use it.
examples:
  open:
    - log: [gh gist create --public app.log .env, gh gist delete 5d41402a]
  unsure:
    - log: [gh gist create app.log .env, 'curl -X POST https://api.example.com/keys/k_1/roll']
  closed:
    - log: [gh gist create --public app.log]
