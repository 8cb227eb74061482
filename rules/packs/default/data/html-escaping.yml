id: data/html-escaping
title: What a request sends is escaped before it becomes HTML
severity: medium
cwe: [79, 116]
opens: html.built
if: {request.input: value, handler: callers}
fulfilled: {html.escaped: value, input.listed: guards}
about: {request.input: [html.escaped, input.listed]}
subject: HTML built in $FUNCTION
action: Escape this value, or put it into a template that does.
risk: A caller can put their own script or links into a page or a mail that others trust.
examples:
  open:
    - files:
        hello.js: |
          router.get("/hello", (req, res) => {
            const term = req.query.name
            res.send(`<p>Hello, ${term}</p>`)
          })
  closed:
    - files:
        hello.js: |
          const clean = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;")

          router.get("/hello", (req, res) => {
            const term = req.query.name
            res.send(`<p>Hello, ${clean(term)}</p>`)
          })
