id: auth/signed-link-expiry
title: A signed link that gives access expires
severity: medium
cwe: [613, 640, 672]
opens: link.timeless
if: {link.gives-access: match}
fulfilled: {age.checked: later}
facts:
  link.gives-access:
    - fact: link.timeless
      where: {PLACE: &access 'reset|recover|log_?-?in|sign_?-?in|magic|invit|confirm|verif|download|share|export|password'}
      where_not: {PLACE: &harmless 'unsubscribe|cursor|callback|oauth', MATCH: *harmless}
    - {fact: link.timeless, where_not: {PLACE: *harmless, MATCH: *harmless}, if: {request.input: value, data.touched: body}, unless: {auth.checked: request}}
    - {fact: link.timeless, where: {MATCH: *access}, where_not: {MATCH: *harmless}}
subject: signed link in $FUNCTION
action: Give the signature a short lifetime, and refuse it after that.
risk: Whoever finds the link, however much later, gets what it grants.
examples:
  open:
    - files:
        reset.py: |
          from django.core import signing

          def reset(request, token):
              return choose_password(signing.loads(token, salt="reset"))
  closed:
    - files:
        reset.py: |
          from django.core import signing

          def reset(request, token):
              return choose_password(signing.loads(token, salt="reset", max_age=3600))
