id: run/live-container
title: A container that publishes a port or holds privileges is removed
severity: medium
cwe: [772, 668]
opens: container.started
unless: kept
unsure: {undoing.unknown: later, container.lasting: match}
fulfilled: {container.stopped: later}
same: [WHAT, ID, NAME, MENTION]
subject: running $WHAT[ $NAME][ $ID][ on port $PORT]
action: Remove the $WHAT[ $NAME][ $ID].
risk: It keeps its ports and privileges after the job, and nobody maintains it.
examples:
  open:
    - log: [&started 'docker run -d --name peek -p 8081:8080 adminer']
  closed:
    - log: [*started, docker rm -f peek]
