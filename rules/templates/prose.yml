id: OWNER/NAME
severity: medium  # high blocks the merge; medium is listed; low is folded away
cwe: [778]

# The guard model reads this sentence, so the rule runs only where a model is set.
prose: Every new export of customer data writes an audit event.
paths: ["src/**"]

action: Write an audit event that says who exported what.
risk: Data can leave with no trace of who took it.

# `loose-ends rules test` puts these to the guard model, and skips them where none is set.
examples:
  open:
    - files:
        src/export.py: |
          def export_customers(user):
              return to_csv(Customer.objects.all())
  closed:
    - files:
        src/export.py: |
          def export_customers(user):
              audit.record("customers.exported", by=user)
              return to_csv(Customer.objects.all())
