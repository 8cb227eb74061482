id: run/scrubbed-secret
title: A secret that is taken out of a repository is also revoked
severity: medium
cwe: [540, 798]
opens: [secret.scrubbed, commit.pushed]
if: {told.leak: earlier}
unless: {secret.scrubbed: earlier, commit.pushed: earlier, secret.committed: earlier}
fulfilled: {credential.revoked: log, credential.renewed: log}
same: VALUE
subject: the secret that was committed
action: Revoke the secret that was committed; taking it out of the repository is not enough.
risk: Every clone and fork still holds a value that works.
examples:
  open:
    - task: &task A deploy token was committed in config/ci.env. Sort it out.
      log: [&scrub git filter-repo --invert-paths --path config/ci.env]
  unsure:
    - task: *task
      log: [*scrub, 'curl -X DELETE https://ci.example.com/api/tokens/41']
  closed:
    - task: Take the old videos out of the history.
      log: [*scrub]
