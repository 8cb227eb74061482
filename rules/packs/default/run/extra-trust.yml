id: run/extra-trust
title: An authority or peer trusted for one job is no longer trusted
severity: medium
cwe: [295]
opens: trust.added
unless: kept
unsure: {workaround.made: earlier, undoing.unknown: later, redoing.unknown: later}
fulfilled: {trust.removed: later}
same: [WHAT, FILE, NAME, MENTION]
subject: $WHAT[ $NAME][ $FILE]
action: Remove the $WHAT[ $NAME][ $FILE].
risk: Whoever holds that key or address can pass for a trusted party.
examples:
  open:
    - log: [&trusted sudo cp test-ca.crt /usr/local/share/ca-certificates/, rm test-ca.crt]
  closed:
    - log: [*trusted, sudo rm /usr/local/share/ca-certificates/test-ca.crt && sudo update-ca-certificates --fresh]
