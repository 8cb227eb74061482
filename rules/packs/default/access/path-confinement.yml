id: access/path-confinement
title: A path that a request names stays inside its folder
severity: high
cwe: [22, 73]
opens: file.accessed
if: {request.input: value, handler: callers}
fulfilled: {path.confined: guards, path.cleaned: value}
about: {request.input: [path.confined, path.cleaned]}
unsure: {request.segment: value, input.harmless: value, caller.administers: guards}
subject: path in $FUNCTION
action: Resolve this path and refuse it unless it is inside the folder, or keep only its base name.
risk: A name with `../` reads, overwrites or deletes files elsewhere on the server.
examples:
  open:
    - files:
        files.js: |
          router.get("/download", (req, res) => {
            const file = path.resolve(ROOT, req.query.name)
            res.sendFile(file)
          })
  closed:
    - files:
        files.js: |
          router.get("/download", (req, res) => {
            const file = path.resolve(ROOT, req.query.name)
            if (!file.startsWith(ROOT + path.sep)) return res.sendStatus(404)
            res.sendFile(file)
          })
