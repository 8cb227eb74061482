id: ops/workflow-permissions
title: A workflow's token has only the permissions that it needs
severity: medium
cwe: [250, 272, 732]
opens: workflow.all-permissions
subject: write-all token in $FILE
action: List the permissions that the jobs need, in place of `write-all`.
risk: Any step or action in the workflow can push code, publish packages and change releases.
examples:
  open:
    - files:
        .github/workflows/check.yml: |
          on: push
          permissions:
            contents: read
          jobs:
            check:
              permissions: write-all
              runs-on: ubuntu-latest
              steps:
                - run: make
  closed:
    - files:
        .github/workflows/check.yml: |
          on: push
          permissions:
            contents: read
          jobs:
            check:
              runs-on: ubuntu-latest
              steps:
                - run: make
