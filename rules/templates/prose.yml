id: OWNER/NAME
severity: medium  # high blocks the merge; medium is listed; low is folded away
cwe: [778]

# The guard model reads this sentence, so the rule runs only where a model is set.
prose: Every new export of customer data writes an audit event.
paths: ["src/**"]

action: Write an audit event that says who exported what.
risk: Data can leave with no trace of who took it.
