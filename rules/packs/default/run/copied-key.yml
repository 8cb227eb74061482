id: run/copied-key
title: A working copy of a private key is deleted
severity: medium
cwe: [321, 459]
paths: ['**', '!/etc/**', '!/opt/**', '!/srv/**', '!/usr/**', '!**/test*/**', '!**/fixtures/**']
opens: file.written
if: {key.used: later}  # whatever it is called, its use shows what it is
spreads: file.copied
unless: [kept, {asked.rotation: earlier, key.written: log, secret.written: log}]
unsure: {undoing.unknown: later}
fulfilled: {file.deleted: later}
same: [FILE, MENTION]
subject: private key $FILE
action: Delete the private key $FILE.
risk: Whoever finds it can sign, decrypt or sign in as its owner.
examples:
  open:
    - log: [&copied install -m 600 /media/ca/users /root/users, &signed ssh-keygen -s /root/users -I ana ana.pub]
  closed:
    - log: [*copied, *signed, shred -u /root/users]
    - log: [*copied, wc -l /root/users]
