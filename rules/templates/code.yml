id: OWNER/NAME
title: An export writes an audit event
severity: medium  # high blocks the merge; medium is listed; low is folded away
cwe: [778]

# What to recognise. `loose-ends rules list --facts` shows the facts that exist already.
languages: [python]
facts:
  NAME.opened: [{call: export_rows}]
  NAME.closed: [{call: audit\.record}]

opens: NAME.opened                   # on a line that the change added
fulfilled: {NAME.closed: function}   # or request: callers, routers and set-up too

subject: export
action: Call audit.record() with who exported what.
risk: Data can leave with no trace of who took it.

examples:
  open:
    - files:
        views.py: |
          def download(request):
              return export_rows(request.user.orders)
  closed:
    - files:
        views.py: |
          def download(request):
              audit.record("export", request.user)
              return export_rows(request.user.orders)
