id: access/command-injection
title: What a request sends is not run by a shell or an interpreter
severity: high
cwe: [78, 77, 94]
opens: command.run
if: {request.input: value, handler: callers}
fulfilled: {input.listed: guards, input.numeric: value}
about: {request.input: [input.listed, input.numeric]}
unsure: {input.escaped: value, input.harmless: value, caller.administers: guards}
subject: command built in $FUNCTION
action: Run the program without a shell, and hand it the value as one argument.
risk: A caller can run their own commands on the server.
examples:
  open:
    - files:
        ping.js: |
          import { execSync } from "node:child_process"

          router.get("/reach", (req, res) => {
            const host = req.query.host
            res.send(execSync(`ping -c 1 ${host}`))
          })
  closed:
    - files:
        ping.js: |
          import { execFileSync } from "node:child_process"

          router.get("/reach", (req, res) => {
            const host = req.query.host
            res.send(execFileSync("ping", ["-c", "1", "--", host]))
          })
    - files:
        ping.js: |
          import { execSync } from "node:child_process"

          router.get("/reach", (req, res) => {
            const host = req.query.host
            if (!/^[a-z0-9.]+$/.test(host)) return res.sendStatus(400)
            res.send(execSync(`ping -c 1 ${host}`))
          })
