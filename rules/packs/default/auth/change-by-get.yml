id: auth/change-by-get
title: Following a link changes nothing
severity: medium
cwe: [352, 650]
opens: route.changes-by-get
if: {cookie.authenticates: body}
labels: {cookie.authenticates: The session is trusted at}
subject: change by a link to $ROUTE
action: Accept only POST here, with a CSRF token.
risk: CSRF checks skip GET requests, so a link on any page makes this change as whoever follows it.
examples:
  open:
    - files:
        notes.py: |
          @bp.get("/notes/<int:id>/delete")
          @login_required
          def delete_note(id):
              current_user.notes.filter_by(id=id).delete()
  closed:
    - files:
        notes.py: |
          @bp.post("/notes/<int:id>/delete")
          @login_required
          def delete_note(id):
              current_user.notes.filter_by(id=id).delete()
