packs: [default, ./rules]
required: [acme/admin-route, acme/break-glass]
locked: [mode]
rules:
  acme/export-audit: shadow
