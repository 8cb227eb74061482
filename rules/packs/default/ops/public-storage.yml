id: ops/public-storage
title: Buckets and databases are private
severity: medium
cwe: [732, 284, 668]
opens: store.public
subject: public access to $FUNCTION
action: Make it private, and hand out access by role or by signed link.
risk: Anyone can reach what is stored there.
examples:
  open:
    - files:
        storage.tf: |
          resource "aws_s3_bucket_acl" "invoices" {
            acl = "public-read"
          }
  closed:
    - files:
        storage.tf: |
          resource "aws_s3_bucket_acl" "invoices" {
            acl = "private"
          }
