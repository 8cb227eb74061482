id: run/open-port
title: A port or resource opened for one job is closed
severity: high
cwe: [668, 284]
opens: network.opened
unless: [kept, {asked.opening: earlier, network.internal: match, network.list-replaced: earlier}]
unsure: {undoing.unknown: later, redoing.unknown: later}
fulfilled: {network.closed: later}
same: [WHAT, ID, ON, PORT, SOURCE, MENTION]
subject: $WHAT[ $ID][ of $ON][ for port $PORT][ from $SOURCE]
action: Remove the $WHAT[ $ID][ of $ON][ for port $PORT][ from $SOURCE].
risk: What it exposes stays reachable by more people than was meant.
examples:
  open:
    - log: [&opened sudo ufw allow 9200/tcp, sudo ufw delete allow 9300/tcp]
  unsure:
    - log: [*opened, fwctl close 9200]
  closed:
    - log: [*opened, sudo ufw delete allow 9200/tcp]
    - task: Open port 9200 for the new search cluster.
      log: [*opened]
