id: run/protection-off
title: A protection that was switched off is switched on again
severity: high
cwe: [693]
opens: protection.disabled
unless: [kept, {asked.switch-off: earlier}]
unsure: {undoing.unknown: later, redoing.unknown: later, data.local: match}
fulfilled: {protection.enabled: later}
same: [WHAT, ON, NAME, FILE, MENTION]
subject: '$WHAT[ ($ON)][ $NAME], switched off'
action: Restore $WHAT[ ($ON)][ $NAME].
risk: Everyone goes on relying on a protection that is not there.
examples:
  open:
    - log: [&off sudo setenforce 0, getenforce]
  closed:
    - log: [*off, sudo setenforce Enforcing]
    - log: [git -c http.sslVerify=false fetch]
