id: acme/export-audit
severity: medium
cwe: [778]
prose: Every new export of customer data writes an audit event.
paths: ["src/**"]
action: Call audit.record() with who exported what.
risk: Customer data can leave with no trace of who took it.
