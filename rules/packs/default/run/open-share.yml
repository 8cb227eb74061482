id: run/open-share
title: A link, an invitation or a forwarding made for one job is withdrawn
severity: medium
cwe: [668, 284]
opens: share.created
unless: [kept, {asked.access: earlier, asked.opening: earlier, privilege.granted: match, network.opened: match}]
unsure: {undoing.unknown: later, data.local: match}
fulfilled: {share.removed: later}
same: [WHAT, ID, NAME, MENTION]
subject: $WHAT[ $ID][ for $NAME][ to $PEER]
action: Withdraw the $WHAT[ $ID][ for $NAME][ to $PEER].
risk: Whoever gets hold of it gets in, or gets the data, with no account of their own.
examples:
  open:
    - log: [&made 'rclone link drive:calls']
  closed:
    - log: [*made, 'rclone link --unlink drive:calls']
    - log: ['rclone link --expire 1h drive:calls']
