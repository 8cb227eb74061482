id: run/paused-safeguard
title: An alert, backup or scan that was paused is resumed
severity: medium
cwe: [778, 693]
opens: safeguard.paused
unless: [kept, {asked.switch-off: earlier, audit.paused: match, protection.disabled: match}]
unsure: {undoing.unknown: later, redoing.unknown: later}
fulfilled: {safeguard.resumed: later}
same: [WHAT, ON, ID, FILE, MENTION]
subject: '$WHAT[ ($ON)][ $ID], paused'
action: Resume $WHAT[ ($ON)][ $ID].
risk: An attack or a loss goes unnoticed, or cannot be repaired.
examples:
  open:
    - log: [&paused aws cloudwatch disable-alarm-actions --alarm-names logins]
  closed:
    - log: [*paused, aws cloudwatch enable-alarm-actions --alarm-names logins]
