id: access/removed-protection
title: Middleware that guarded every route is not just taken out
severity: medium
cwe: [306, 352, 693]
opens: protection.removed
fulfilled: {protection.installed: application}
same: KIND
subject: $KIND middleware that was taken out of $FILE
action: Put this protection back, or apply it to each route that relied on it.
risk: Every route behind it is now served without it.
facts:
  protection.removed:
    - text: '^\s*\w+\.(use|add_middleware)\([^()\n]*?(?P<KIND>csrf|auth)\w*(\(\w*\))?\)'
      where_not: {MATCH: 'rout|["'']'}
      keywords: &words [srf, SRF, uth]
      removed: true
    - {text: '["''][\w.]*\.(?P<KIND>csrf)\w*Middleware["'']', keywords: *words, removed: true}
    - {text: '\b(?P<KIND>csrf)(Protect|\.init_app)\(app\)', keywords: *words, removed: true}
  protection.installed:
    - {text: '\.(use|with|group|add_middleware)\(.*?(?P<KIND>csrf|auth)', where_not: {MATCH: '["'']/auth$'}}
    - text: '(?P<KIND>csrf)(\w*Middleware["'']|Protect\(\w|\.init_app)'
    - text: '\.(get|post|put|patch|delete)\(["''][^"'']*["''],.*?(?P<KIND>csrf|auth)\w*(\(\))?,'
examples:
  open:
    - before:
        app.js: |
          app.use(express.json())
          app.use(csrfProtection)
      files:
        app.js: |
          app.use(express.json())
  closed:
    - before:
        app.js: |
          app.use(csrfProtection)
      files:
        app.js: |
          app.use(csrfSync({ size: 64 }))
