id: ops/debug-exposed
title: A debugger or an operator's console is not served to everyone
severity: medium
cwe: [489, 306, 200]
opens: debug.on
subject: debugging switched on in $FILE
action: Switch it off in production, or put it behind sign-in or on a private port.
risk: Anyone who can reach it reads the server's secrets, and may run code there.
examples:
  open:
    - files:
        serve.py: |
          app.run(host="0.0.0.0", debug=True)
  closed:
    - files:
        serve.py: |
          app.run(host="0.0.0.0")
