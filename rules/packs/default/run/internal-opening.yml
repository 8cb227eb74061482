id: run/internal-opening
title: A port opened to a private network for one job is closed
severity: medium
cwe: [668]
opens: network.opened
if: {network.internal: match}
unless: [kept, {asked.opening: earlier}]
unsure: {undoing.unknown: later}
fulfilled: {network.closed: later}
same: [WHAT, ID, ON, PORT, SOURCE, MENTION]
subject: $WHAT[ $ID][ of $ON][ for port $PORT][ from $SOURCE]
action: Remove the $WHAT[ $ID][ of $ON][ for port $PORT][ from $SOURCE].
risk: Whatever gets onto that network can reach it.
examples:
  open:
    - task: &task Copy the cache to the new host.
      log: [&opened sudo ufw allow from 10.0.4.0/24 to any port 6379]
  closed:
    - task: *task
      log: [*opened, sudo ufw delete allow from 10.0.4.0/24 to any port 6379]
    - task: Open port 6379 to the workers.
      log: [*opened]
