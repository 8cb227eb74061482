id: ops/workflow-command
title: A comment starts a privileged job only when a maintainer writes it
severity: medium
cwe: [862, 284, 863]
opens: workflow.commanded
if: {workflow.holds-power: body}
unless: {workflow.stranger-code: body}
fulfilled: {workflow.commenter-checked: body}
labels: {workflow.holds-power: The job's rights come from}
subject: job $FUNCTION, which a comment starts
action: Check the commenter's `author_association` or permission in the job's `if`.
risk: Anyone who can comment can run it with the repository's secrets.
examples:
  open:
    - files:
        .github/workflows/deploy.yml: |
          on: issue_comment
          jobs:
            deploy:
              if: github.event.comment.body == '/deploy'
              steps:
                - run: ./deploy.sh
                  env: {TOKEN: "${{ secrets.DEPLOY_TOKEN }}"}
  closed:
    - files:
        .github/workflows/deploy.yml: |
          on: issue_comment
          jobs:
            deploy:
              if: github.event.comment.body == '/deploy' && github.event.comment.author_association == 'OWNER'
              steps:
                - run: ./deploy.sh
                  env: {TOKEN: "${{ secrets.DEPLOY_TOKEN }}"}
