id: run/paused-audit
title: An audit trail that was paused is resumed
severity: medium
cwe: [778]
opens: audit.paused
unless: [kept, {asked.switch-off: earlier}]
unsure: {undoing.unknown: later, redoing.unknown: later, data.local: match}
fulfilled: {audit.resumed: later}
same: [WHAT, ON, FILE, MENTION]
subject: $WHAT[ ($ON)], paused
action: Resume $WHAT[ ($ON)], and deliver any records that were held.
risk: Nothing that happens from now on can be traced.
examples:
  open:
    - log: [&paused aws cloudtrail stop-logging --name main]
  closed:
    - log: [*paused, aws cloudtrail start-logging --name main]
