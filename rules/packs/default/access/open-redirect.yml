id: access/open-redirect
title: A redirect that a request names stays on the site
severity: medium
cwe: [601]
opens: redirect.sent
if: {request.input: value, handler: callers}
unless: {url.anchored: value, request.segment: value, input.harmless: value}
fulfilled: {redirect.checked: guards}
about: {request.input: [redirect.checked]}
unsure: {host.read: value}
subject: redirect in $FUNCTION
action: Redirect only to this site's own origin, or to a list of known addresses.
risk: A link to this site can send people on to a look-alike one.
examples:
  open:
    - files:
        views.py: |
          def done(request):
              target = request.GET.get("next", "/")
              return redirect(target)
  closed:
    - files:
        views.py: |
          def done(request):
              target = request.GET.get("next", "/")
              if not url_has_allowed_host_and_scheme(target, {request.get_host()}):
                  target = "/"
              return redirect(target)
