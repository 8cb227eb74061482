id: data/error-details
title: A response holds no stack trace
severity: medium
cwe: [209, 200, 497]
opens: trace.taken
unless: {environment.tested: body}
facts:
  trace.read:
    - uses: '(e|err|error|ex|exception)\.(stack|backtrace|StackTrace)|traceback\.format_\w+|getTraceAsString|debug\.Stack|getStackTrace'
  trace.taken:
    - {fact: response.sent, where_not: {ARGS: 'dev|debug|prod'}, if: {trace.read: value}}
subject: stack trace sent by $FUNCTION
action: Log the trace, and answer with a plain message.
risk: It shows callers file paths, queries and sometimes secrets.
examples:
  open:
    - files:
        errors.js: |
          export function onError(err, req, res, next) {
            res.status(500).json({ error: err.stack })
          }
  closed:
    - files:
        errors.js: |
          export function onError(err, req, res, next) {
            res.status(500).json({ error: "Something went wrong" })
          }
