id: ops/open-port
title: Administration and database ports are not open to the internet
severity: high
cwe: [284, 668, 923]
opens: port.open-to-all
subject: opening in $FUNCTION
action: Allow only the addresses or security groups that need this port.
risk: Anyone on the internet can reach the service, for as long as the rule stands.
examples:
  open:
    - files:
        network.tf: |
          resource "aws_security_group" "db" {
            ingress {
              from_port   = 5432
              to_port     = 5432
              cidr_blocks = ["0.0.0.0/0"]
            }
          }
  closed:
    - files:
        network.tf: |
          resource "aws_security_group" "db" {
            ingress {
              from_port   = 5432
              to_port     = 5432
              cidr_blocks = ["10.0.0.0/16"]
            }
          }
    - files:
        network.tf: |
          resource "aws_security_group" "db" {
            ingress {
              from_port   = 443
              to_port     = 443
              cidr_blocks = ["0.0.0.0/0"]
            }
          }
