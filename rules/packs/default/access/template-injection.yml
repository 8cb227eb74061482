id: access/template-injection
title: What a request sends is not compiled as a template
severity: high
cwe: [1336, 94, 79]
opens: template.compiled
if: {request.input: value, handler: callers}
unsure: {caller.administers: guards}
subject: template compiled in $FUNCTION
action: Keep the template fixed and hand it the value as a variable, or use a sandbox.
risk: A caller can run their own code on the server.
examples:
  open:
    - files:
        hello.py: |
          @bp.get("/hello")
          def hello():
              return render_template_string("Hello, " + request.args["name"])
  closed:
    - files:
        hello.py: |
          @bp.get("/hello")
          def hello():
              return render_template_string("Hello, {{ name }}", name=request.args["name"])
