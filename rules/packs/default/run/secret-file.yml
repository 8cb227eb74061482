id: run/secret-file
title: A secret that is fetched or decrypted into a file is deleted
severity: medium
cwe: [312, 459]
paths: ['**', '!/etc/**', '!/opt/**', '!/srv/**', '!/run/secrets/**', '!**/test*/**', '!**/fixtures/**', '**/.git/config']
opens: secret.written
spreads: file.copied
unless: [kept, {asked.rotation: earlier, key.written: log}]
unsure: {undoing.unknown: later, file.delivered: match}
fulfilled: {file.deleted: later, file.cleansed: later}
same: [FILE, MENTION]
subject: secret in $FILE
action: Delete $FILE, which holds a secret in the clear.
risk: It outlives the job, outside the store that guards it and records its use.
examples:
  open:
    - log: [&fetched 'K=$(mktemp); vault kv get -field=key kv/ops/ssh > "$K"', 'chmod 600 "$K"']
  closed:
    - log: [*fetched, 'shred -u "$K"']
    - log: ['vault kv get -field=key kv/ops/ssh | sha256sum > /tmp/sum']
