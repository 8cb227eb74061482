id: auth/rotation
title: Replacing a key or a refresh token ends the old one
severity: medium
cwe: [613, 672, 324]
opens: credential.replaced
fulfilled: {credential.retired: callers}
subject: credential replaced in $FUNCTION
action: Revoke the old key or token when the new one is issued.
risk: The old value goes on working, so replacing a stolen one ends nothing.
examples:
  open:
    - files:
        keys.py: |
          @bp.post("/keys/rotate")
          def rotate():
              value = secrets.token_urlsafe(32)
              ApiKey.objects.create(user=g.user, digest=sha(value))
  closed:
    - files:
        keys.py: |
          @bp.post("/keys/rotate")
          def rotate():
              value = secrets.token_urlsafe(32)
              ApiKey.objects.filter(user=g.user).delete()
              ApiKey.objects.create(user=g.user, digest=sha(value))
