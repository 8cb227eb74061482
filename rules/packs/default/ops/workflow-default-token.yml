id: ops/workflow-default-token
title: A new workflow says which permissions its token has
severity: low
cwe: [276, 250]
opens: workflow.declared
fulfilled: {workflow.permissions-set: file}
subject: token of $FILE
action: "Add `permissions:` with what the jobs need, such as `contents: read`."
risk: The token gets the repository's default, which may be write access.
examples:
  open:
    - files:
        .github/workflows/check.yml: |
          on: push
          jobs:
            check:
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
