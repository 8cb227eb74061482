id: access/object-ownership
title: A record that is named by its id belongs to the caller
severity: medium
cwe: [639, 862]
opens: object.requested
if: {handler: callers, auth.checked: request}
fulfilled: {owner.used: guards, owner.compared: guards, role.required: guards}
about: {request.input: [owner.used, owner.compared]}
deed: deed.done
sure: {object.private: match}
unsure: {object.shared: match}
labels: {auth.checked: The caller is signed in by}
subject: record fetched in $FUNCTION
action: Look this record up among the caller's own, or check that it is theirs.
risk: Any signed-in person can read or change someone else's record by changing the id.
examples:
  open:
    - files:
        views.py: |
          from django.shortcuts import get_object_or_404, render

          @login_required
          def notes(request):
              return render(request, "notes.html", {"notes": Note.objects.filter(owner=request.user)})

          @login_required
          def note(request, pk):
              return render(request, "note.html", {"note": get_object_or_404(Note, pk=pk)})
  closed:
    - files:
        views.py: |
          from django.shortcuts import get_object_or_404, render

          @login_required
          def notes(request):
              return render(request, "notes.html", {"notes": Note.objects.filter(owner=request.user)})

          @login_required
          def note(request, pk):
              return render(request, "note.html", {"note": get_object_or_404(Note, pk=pk, owner=request.user)})
