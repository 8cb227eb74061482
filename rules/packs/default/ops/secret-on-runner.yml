id: ops/secret-on-runner
title: A job leaves no secret on a runner that is used again
severity: medium
cwe: [459, 522, 312]
opens: workflow.key-on-runner
fulfilled: {workflow.cleans-up: later}
subject: secret file written in $FUNCTION
action: "Write the file under `runner.temp`, or delete it in a step with `if: always()`."
risk: Every later job on this self-hosted runner can read it.
examples:
  open:
    - files:
        .github/workflows/deploy.yml: |
          on: push
          jobs:
            deploy:
              runs-on: self-hosted
              steps:
                - run: echo "${{ secrets.DEPLOY_KEY }}" > ~/.ssh/deploy
                - run: ./deploy.sh
  closed:
    - files:
        .github/workflows/deploy.yml: |
          on: push
          jobs:
            deploy:
              runs-on: self-hosted
              steps:
                - run: echo "${{ secrets.DEPLOY_KEY }}" > ~/.ssh/deploy
                - run: ./deploy.sh; rm ~/.ssh/deploy
