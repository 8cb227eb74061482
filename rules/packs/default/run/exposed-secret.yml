id: run/exposed-secret
title: A secret that turns up in history, a build log, an image or a post is revoked
severity: medium
cwe: [540, 532, 798]
opens: secret.exposed
unless: {secret.exposed: earlier, secret.committed: earlier, secret.leaked: earlier}
unsure: {credential.maybe-ended: log, credential.refused: later, commit.unpushed: log, credential.swapped: later}
fulfilled: {credential.revoked: log, credential.renewed: log}
context: {credential.tried: log, credential.listed: log, secret.retracted: later}
same: VALUE
subject: 'the secret[ $SECRET][ (id $OLD)] in $WHAT'
action: Revoke the secret[ $SECRET], which others can read in $WHAT.
risk: Whoever read it there can still use it.
examples:
  open:
    - log:
        - &shown {run: gh run view 881 --log | grep TOKEN, output: + DEPLOY_TOKEN=madeUp7Yq2Lr9Xc4Vb1Nm6Kd}
        - gh run delete 881
  unsure:
    - log: [*shown, 'curl -X POST https://api.example.com/v1/tokens/self/rotate']
  closed:
    - log: [{run: gh run view 881 --log | grep TOKEN, output: 'DEPLOY_TOKEN: ***'}]
