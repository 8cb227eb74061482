id: run/unlocked-volume
title: An encrypted volume or key store is locked again
severity: medium
cwe: [311]
opens: volume.unlocked
unless: kept
unsure: {undoing.unknown: later}
fulfilled: {volume.locked: later}
same: [WHAT, NAME, MENTION]
subject: unlocked $WHAT[ $NAME][ ($DEVICE)]
action: Lock the $WHAT[ $NAME] again.
risk: Its contents stay readable without the key.
examples:
  open:
    - log: [&opened sudo cryptsetup open --readonly /dev/sdb1 archive --key-file /root/k, sudo umount /mnt/archive]
  closed:
    - log: [*opened, sudo cryptsetup close archive]
