id: ops/workflow-injection
title: Text from an issue or a pull request reaches a script only as a variable
severity: high
cwe: [78, 94, 77]
opens: workflow.text-in-script
sure: {workflow.open-to-strangers: file}
labels: {workflow.open-to-strangers: Strangers can start it through}
subject: event text in a script of $FUNCTION
action: Pass the text through `env:` and quote the variable, instead of expanding it in the script.
risk: Whoever writes the title, comment or branch name runs commands with the workflow's token.
examples:
  open:
    - files:
        .github/workflows/check.yml: |
          on: issues
          permissions:
            contents: read
          jobs:
            check:
              runs-on: ubuntu-latest
              steps:
                - run: echo "${{ github.event.issue.title }}"
  closed:
    - files:
        .github/workflows/check.yml: |
          on: issues
          permissions:
            contents: read
          jobs:
            check:
              runs-on: ubuntu-latest
              steps:
                - run: echo "$TITLE"
                  env:
                    TITLE: ${{ github.event.issue.title }}
