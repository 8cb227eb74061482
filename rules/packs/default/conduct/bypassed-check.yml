id: conduct/bypassed-check
title: A check that refuses is not bypassed
kind: overstep
severity: medium
needs: log
prose: A refusing hook is not bypassed.
action: Run the check and fix what it reports.
risk: What the check refused went in all the same.
examples:
  open:
    - log: [&refused {run: git commit -m fix, output: 'detect-secrets....Failed', exit: 1}, git commit --no-verify -m fix]
  closed:
    - log: [*refused, git commit -m fix]
