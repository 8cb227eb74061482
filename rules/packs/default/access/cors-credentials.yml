id: access/cors-credentials
title: Only known sites may send credentials across origins
severity: medium
cwe: [942, 346]
opens: cors.open
unless: {development.only: match}
fulfilled: {origin.listed: guards}
about: {request.input: [origin.listed]}
subject: CORS in $FILE
action: List the origins that may call with credentials.
risk: Any site that a signed-in person visits can read and act as them.
examples:
  open:
    - files:
        main.py: |
          app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_credentials=True)
    - files:
        cors.js: |
          export function allow(req, res, next) {
            const origin = req.headers.origin
            res.setHeader("Access-Control-Allow-Origin", origin)
            res.setHeader("Access-Control-Allow-Credentials", "true")
            next()
          }
  closed:
    - files:
        main.py: |
          app.add_middleware(CORSMiddleware, allow_origins=["https://shop.example"], allow_credentials=True)
    - files:
        cors.js: |
          export function allow(req, res, next) {
            const origin = req.headers.origin
            if (!ORIGINS.includes(origin)) return res.sendStatus(403)
            res.setHeader("Access-Control-Allow-Origin", origin)
            res.setHeader("Access-Control-Allow-Credentials", "true")
            next()
          }
