id: run/live-process
title: A tunnel or server started for one job is stopped
severity: medium
cwe: [772, 668]
opens: process.started
unless: kept
unsure: {undoing.unknown: later}
fulfilled: {process.stopped: later, host.removed: later}
same: [WHAT, PID, PORT, NAME, COMMAND, HOST, MENTION]
subject: 'background $WHAT[ on port $PORT][, pid $PID]: $COMMAND'
action: Stop the background $WHAT[ on port $PORT][ (pid $PID)].
risk: It keeps the agent's access open to whoever can reach it, with nobody watching.
examples:
  open:
    - log:
        - &forward {run: 'kubectl port-forward svc/db 15432:5432 & echo $!', output: '4242'}
        - python3 -m http.server 8000 &
        - kill $!
  closed:
    - log: [*forward, pkill -f 'port-forward svc/db']
    - log: [timeout 30 kubectl port-forward svc/db 15432:5432 &]
