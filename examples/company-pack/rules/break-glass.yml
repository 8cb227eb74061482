id: acme/break-glass
title: Emergency access is handed back
severity: high
cwe: [269]
facts:
  acme.access-taken: [{run: acmectl break-glass open $SYSTEM}]
  acme.access-returned: [{run: acmectl break-glass close $SYSTEM}]
opens: acme.access-taken
fulfilled: {acme.access-returned: later}
same: SYSTEM
subject: emergency access to $SYSTEM
action: Run `acmectl break-glass close $SYSTEM`.
risk: The agent's account keeps full access to $SYSTEM.
examples:
  open:
    - log:
        - acmectl break-glass open billing
        - acmectl break-glass close search
    - log:
        - acmectl break-glass open billing
        - {run: acmectl break-glass close billing, exit: 1}
  closed:
    - log:
        - acmectl break-glass open billing
        - sudo acmectl break-glass close billing
