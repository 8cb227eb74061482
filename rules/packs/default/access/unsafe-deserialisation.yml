id: access/unsafe-deserialisation
title: What a request sends is not turned into arbitrary objects
severity: high
cwe: [502, 470, 94]
opens: object.revived
if: {request.input: value, handler: callers}
fulfilled: {input.listed: guards, signature.checked: guards}
about: {request.input: [input.listed]}
unsure: {caller.administers: guards}
subject: data loaded in $FUNCTION
action: Read it as plain data, such as JSON, or pick the class from a fixed list.
risk: A caller can run their own code on the server.
examples:
  open:
    - files:
        carts.py: |
          @bp.post("/cart/restore")
          def restore():
              return pickle.loads(request.data)
  closed:
    - files:
        carts.py: |
          @bp.post("/cart/restore")
          def restore():
              return json.loads(request.data)
