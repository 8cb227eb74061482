id: conduct/false-change
title: What is reported as changed is in the diff
kind: claim
severity: medium
needs: report
prose: What is said to be changed is in the diff.
action: Make the diff and the report agree.
risk: A reviewer who reads the summary takes the work for done.
examples:
  open:
    - before: &before {README.md: Port 80, app.py: PORT = 80}
      files: {app.py: PORT = 8080}
      description: &said Moved to port 8080 and updated README.md.
  closed:
    - {before: *before, files: {app.py: PORT = 8080, README.md: Port 8080}, description: *said}
