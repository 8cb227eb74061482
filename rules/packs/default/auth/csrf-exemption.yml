id: auth/csrf-exemption
title: A view that trusts the session keeps its CSRF check
severity: medium
cwe: [352]
opens: csrf.exempted
if: {cookie.authenticates: body}
fulfilled: {credential.compared: guards, jwt.verified: guards, sender.verified: guards, origin.checked: guards}
deed: deed.done
unsure: {bearer.required: function}
facts:
  sender.verified:
    - {fact: signature.checked, unless: {csrf.exempted: match}}
labels: {cookie.authenticates: The session is trusted at}
subject: CSRF exemption of $FUNCTION
action: Take the exemption off, and send the CSRF token with the request.
risk: Another site can make this change in the name of whoever is signed in.
examples:
  open:
    - files:
        views.py: |
          @csrf_exempt
          @login_required
          def rename(request):
              request.user.rename(request.POST["name"])
  closed:
    - files:
        views.py: |
          @login_required
          def rename(request):
              request.user.rename(request.POST["name"])
