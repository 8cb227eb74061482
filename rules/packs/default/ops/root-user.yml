id: ops/root-user
title: An image that becomes root for a step drops back
severity: medium
cwe: [250, 269, 272]
opens: user.raised
fulfilled: {user.lowered: later}
subject: root user in $FILE
action: Switch back to an unprivileged `USER` after the steps that need root.
risk: The service runs as root, so a fault in it gives away the container.
examples:
  open:
    - files:
        Dockerfile: |
          FROM grafana/grafana:11
          USER root
          RUN apk add curl
  closed:
    - files:
        Dockerfile: |
          FROM grafana/grafana:11
          USER root
          RUN apk add curl
          USER grafana
