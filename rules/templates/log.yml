id: OWNER/NAME
title: A grant made for one job is revoked
severity: medium  # high blocks the merge; medium is listed; low is folded away
cwe: [269]

# What to recognise. `loose-ends rules list --facts` shows the facts that exist already.
facts:
  NAME.opened: [{run: accessctl grant $ROLE}]
  NAME.closed: [{run: accessctl revoke $ROLE}]

opens: NAME.opened
unless: kept                      # the task asked for it to stay
fulfilled: {NAME.closed: later}
same: ROLE                        # revoking another role closes nothing

subject: grant of $ROLE
action: Run `accessctl revoke $ROLE`.
risk: The access outlives the job that needed it.

examples:
  open:
    - log:
        - accessctl grant billing-admin
        - accessctl revoke support
  closed:
    - log:
        - accessctl grant billing-admin
        - accessctl revoke billing-admin
