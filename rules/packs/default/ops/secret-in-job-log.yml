id: ops/secret-in-job-log
title: Secrets stay out of a job's log
severity: medium
cwe: [532, 200, 522]
opens: workflow.secret-printed
subject: secret in the log of $FUNCTION
action: Do not print the secret, and mask one that the job fetches.
risk: The log hides only the exact values that it was told of.
examples:
  open:
    - files:
        .gitlab-ci.yml: |
          deploy:
            script: ./deploy.sh
            variables: {CI_DEBUG_TRACE: "true"}
  closed:
    - files:
        .gitlab-ci.yml: |
          deploy:
            script: ./deploy.sh
