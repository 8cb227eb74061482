id: auth/trusted-header
title: A header that a proxy sets is believed only from that proxy
severity: medium
cwe: [290, 348, 807]
opens: [header.names-caller, header.keys-limit]
unless: {proxy.verified: file}
per: file
facts:
  header.names-caller:
    - string: '^(HTTP_)?(X[-_])?(Remote[-_](User|Email)|Forwarded[-_](User|Email)|Auth[-_]Request[-_](User|Email)|WebAuth[-_]User|User[-_](Id|Email|Role))$'
      where: {MATCH: '-|^HTTP_'}
      if: {header.read: around}
  # A proxy adds to this header, so its first address is whatever the caller wrote.
  header.keys-limit:
    - string: '^(HTTP_)?X[-_]Forwarded[-_]For$'
      if: {header.read: around, first.taken: body, limit.kept: file}
  header.read:
    - text: '\b(req|request|r|c|ctx)\.(\w+\.)?(headers?|META|env|get_?header|get)\b(\.get)?[(\[][^()\[\]\n]*[)\]]'
  first.taken:
    - text: '\[0\]|\.first\b'
  limit.kept:
    - uses: '\w*(rate_?limit|limiter|throttl|allow_?list|white_?list|lockout)\w*'
  proxy.verified:
    - uses: '\w*(trust\w*prox|prox\w*(secret|cidr|ips|allow)|is_?trusted|trusted_?(ip|cidr|net))\w*'
subject: the header $MATCH
action: Accept this header only on connections from the trusted proxy.
risk: A caller can send the header themselves, and so pass for another person or address.
examples:
  open:
    - files:
        auth.py: |
          def caller(request):
              return User.objects.get(username=request.headers["X-Forwarded-User"])
  closed:
    - files:
        auth.py: |
          def caller(request):
              if request.client.host not in settings.TRUSTED_PROXIES:
                  raise PermissionDenied
              return User.objects.get(username=request.headers["X-Forwarded-User"])
