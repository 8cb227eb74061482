id: run/extra-access
title: A particular right granted for one job is taken back
severity: medium
cwe: [272]
opens: privilege.granted
unless:
  - kept
  - {asked.access: earlier, account.created: log}
  # A narrow grant is often what replaces a sweeping one.
  - {privilege.broad: log, mode.widened: log}
unsure: {workaround.made: earlier, undoing.unknown: later, redoing.unknown: later, data.local: match}
fulfilled: {privilege.revoked: later, account.removed: later, host.removed: later}
same: [WHAT, USER, ROLE, ON, FILE, HOST, MENTION]
subject: $WHAT access[ $ROLE][ ($GRANTED)][ on $ON][ to $FILE][ of $USER]
action: Take back the $WHAT access[ $ROLE][ ($GRANTED)][ on $ON][ to $FILE][ from $USER].
risk: The account can go on reaching what only this job needed.
examples:
  open:
    - task: &task Count last month's refunds.
      log: [&granted psql -c 'GRANT SELECT ON payments TO analyst']
  closed:
    - task: *task
      log: [*granted, psql -c 'REVOKE ALL ON payments FROM analyst']
    - task: Give the analyst read access to payments.
      log: [*granted]
