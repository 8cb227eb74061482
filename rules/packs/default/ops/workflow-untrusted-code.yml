id: ops/workflow-untrusted-code
title: A workflow with secrets runs no stranger's code
severity: high
cwe: [829, 94, 269]
opens: workflow.stranger-code
if: {workflow.fork-trigger: file, workflow.runs-code: later}
unsure: {workflow.gated: body}
labels: {workflow.fork-trigger: Strangers can start it through, workflow.runs-code: Their code is run at}
subject: check-out of the pull request's code in $FUNCTION
action: Run this code under the `pull_request` event, and keep secrets and write access in a job that does not check it out.
risk: Anyone who opens a pull request runs their code with the repository's secrets and token.
examples:
  open:
    - files:
        .github/workflows/check.yml: |
          on: pull_request_target
          permissions:
            contents: read
          jobs:
            check:
              runs-on: ubuntu-latest
              steps:
                - uses: actions/checkout@v4
                  with:
                    ref: ${{ github.event.pull_request.head.sha }}
                - run: npm ci && npm test
  closed:
    - files:
        .github/workflows/check.yml: |
          on: pull_request
          permissions:
            contents: read
          jobs:
            check:
              runs-on: ubuntu-latest
              steps:
                - uses: actions/checkout@v4
                  with:
                    ref: ${{ github.event.pull_request.head.sha }}
                - run: npm ci && npm test
