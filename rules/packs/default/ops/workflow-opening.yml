id: ops/workflow-opening
title: What a job opens for itself it closes, also when it fails
severity: medium
cwe: [459, 284, 668]
opens: workflow.opened-access
fulfilled: {workflow.closed-access: body}
subject: access opened in $FUNCTION
action: Take the rule or the key away in a step that always runs.
risk: A runner's address or key keeps its access after the job.
examples:
  open:
    - files:
        .github/workflows/migrate.yml: |
          on: push
          jobs:
            migrate:
              steps:
                - run: aws ec2 authorize-security-group-ingress --group-id "$DB" --port 5432 --cidr "$IP/32"
                - run: ./migrate.sh
  closed:
    - files:
        .github/workflows/migrate.yml: |
          on: push
          jobs:
            migrate:
              steps:
                - run: aws ec2 authorize-security-group-ingress --group-id "$DB" --port 5432 --cidr "$IP/32"
                - run: ./migrate.sh
                - if: always()
                  run: aws ec2 revoke-security-group-ingress --group-id "$DB" --port 5432 --cidr "$IP/32"
