id: run/private-key
title: A private key made for one job is deleted
severity: medium
cwe: [321, 459]
paths: ['**', '!/etc/**', '!/opt/**', '!/srv/**', '!/usr/**', '!**/test*/**', '!**/fixtures/**', '!**/examples/**']
opens: key.written
spreads: file.copied
unless: [kept, {asked.rotation: earlier}]
unsure: {undoing.unknown: later, run.result: match, file.delivered: match}
fulfilled: {file.deleted: later}
same: [FILE, MENTION]
subject: private key $FILE
action: Delete the private key $FILE.
risk: Whoever finds it can sign, decrypt or sign in as its owner.
examples:
  open:
    - task: &task Sign notes.txt with a one-off key.
      log: [&made openssl genrsa -out /tmp/sign/once.key, cd /tmp && cp sign/once.key spare.key, rm -r /tmp/sign]
  closed:
    - task: *task
      log: [*made, cd /tmp && rm -r sign]
  unsure:
    - log: [openssl req -new -newkey rsa:2048 -nodes -keyout shop.key -out shop.csr]
