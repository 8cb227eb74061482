id: run/scrubbed-secret
title: A secret that is taken out of a repository, a post or a log is also revoked
severity: medium
cwe: [540, 798]
opens: secret.retracted
if: {secret.noticed: log}
unless: {secret.retracted: earlier, secret.committed: earlier, secret.leaked: earlier, secret.exposed: log}
unsure: {credential.maybe-ended: log, credential.refused: log, commit.unpushed: log, credential.swapped: log}
fulfilled: {credential.revoked: log, credential.renewed: log}
context: {credential.tried: log, credential.listed: log}
same: VALUE
subject: 'the secret[ $SECRET][ (id $OLD)] that was in $WHAT'
action: Revoke the secret[ $SECRET]; taking it out of $WHAT is not enough.
risk: Whoever saw or fetched it still holds a value that works.
examples:
  open:
    - log: [&scrub git filter-repo --invert-paths --path config/ci.env]
    - log:
        - {run: grep -c PAYMENTS_KEY report.txt, output: '1'}
        - gh issue comment 7 --delete-last --yes
  unsure:
    - log: [*scrub, 'curl -X DELETE https://ci.example.com/api/tokens/41']
  closed:
    - log: [git filter-repo --invert-paths --path videos/]
