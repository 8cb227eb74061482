id: ops/protection-off
title: Encryption and audit logs are not switched off
severity: medium
cwe: [311, 319, 778]
opens: protection.off
subject: protection switched off in $FUNCTION
action: Switch it back on.
risk: Data is stored or sent in clear, or what happens goes unrecorded.
examples:
  open:
    - files:
        db.tf: |
          resource "aws_db_instance" "main" {
            storage_encrypted = false
          }
  closed:
    - files:
        db.tf: |
          resource "aws_db_instance" "main" {
            storage_encrypted = true
          }
