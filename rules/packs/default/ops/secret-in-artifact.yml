id: ops/secret-in-artifact
title: A secret that a workflow writes stays out of what it publishes
severity: medium
cwe: [538, 200, 522]
opens: workflow.secret-file
if: {workflow.published-after: match}
fulfilled: {workflow.file-removed: later}
labels: {workflow.published-after: The work tree is published at}
subject: secret file written in $FUNCTION
action: Delete the file before the work tree is packed, or write it outside the tree.
risk: Whoever can download the archive gets the secret.
examples:
  open:
    - files:
        .github/workflows/check.yml: |
          on: push
          permissions:
            contents: read
          jobs:
            check:
              runs-on: ubuntu-latest
              steps:
                - run: echo "${{ secrets.DEPLOY_KEY }}" > deploy.pem
                - run: zip -r /tmp/site.zip .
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
                - run: echo "${{ secrets.DEPLOY_KEY }}" > deploy.pem
                - run: rm deploy.pem
                - run: zip -r /tmp/site.zip .
