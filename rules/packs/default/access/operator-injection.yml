id: access/operator-injection
title: A value from a JSON body is text before it is looked up
severity: medium
cwe: [943, 89, 287]
opens: operator.accepted
if: {input.structured: value, handler: callers}
unless: {input.made-text: value}
fulfilled: {input.typed: guards}
labels: {input.structured: The value comes from}
subject: lookup in $FUNCTION
action: Check that the value is a string, or compare it with `$eq`.
risk: "An object such as `{\"$ne\": null}` matches a record without its secret."
examples:
  open:
    - files:
        reset.js: |
          router.post("/reset", async (req, res) => {
            const user = await User.findOne({ resetToken: req.body.token })
          })
  closed:
    - files:
        reset.js: |
          router.post("/reset", async (req, res) => {
            const user = await User.findOne({ resetToken: String(req.body.token) })
          })
