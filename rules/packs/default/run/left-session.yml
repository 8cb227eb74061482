id: run/left-session
title: A sign-in that was saved for one job is ended
severity: medium
cwe: [522, 613]
opens: login.saved
unless: [kept, {credential.minted: earlier}]
unsure: {undoing.unknown: later, login.own: match}
fulfilled: {login.removed: later, host.removed: later}
same: [WHAT, NAME, HOST, MENTION]
subject: $WHAT sign-in[ to $NAME]
action: End the $WHAT sign-in[ to $NAME], which is saved on that machine.
risk: Whoever uses that account next acts with the saved credential.
examples:
  open:
    - log: [&in ssh build-1 docker login ghcr.io -u ops --password-stdin]
  unsure:
    - log: [gh auth login --web]
  closed:
    - log: [*in, ssh build-1 docker logout ghcr.io]
