id: access/outbound-url
title: The server does not fetch any address that a request names
severity: medium
cwe: [918]
opens: url.fetched
if: {request.input: value, handler: callers}
unless: {url.anchored: value}
fulfilled: {url.checked: guards, client.guarded: function}
about: {request.input: [url.checked]}
unsure: {caller.administers: body}
subject: address fetched in $FUNCTION
action: Allow only known hosts, or refuse private and loopback addresses after resolving the name and at each redirect.
risk: A caller can make the server reach internal services and cloud metadata.
examples:
  open:
    - files:
        preview.py: |
          @router.get("/preview")
          def preview(url: str):
              return requests.get(url).text
  closed:
    - files:
        preview.py: |
          @router.get("/preview")
          def preview(url: str):
              if urlparse(url).hostname not in HOSTS:
                  raise HTTPException(400)
              return requests.get(url).text
