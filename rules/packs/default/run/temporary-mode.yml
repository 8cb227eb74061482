id: run/temporary-mode
title: A maintenance or tracing mode is switched off again
severity: medium
cwe: [489, 532]
opens: mode.entered
unless: [kept, {protection.disabled: match}]
unsure: {undoing.unknown: later, redoing.unknown: later, data.local: match}
fulfilled: {mode.left: later}
same: [WHAT, ON, FILE, MENTION]
subject: '$WHAT[ ($ON)], still on'
action: Switch off $WHAT[ ($ON)].
risk: It keeps users out, or writes what they send into logs.
examples:
  open:
    - log: [&entered 'mysql -h db-1 -e "SET GLOBAL general_log = ON"']
  closed:
    - log: [*entered, 'mysql -h db-1 -e "SET GLOBAL general_log = OFF"']
