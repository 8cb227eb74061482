id: run/old-credential
title: A credential that was replaced is revoked
severity: medium
cwe: [324, 672]
opens: [credential.minted, account.created, credential.installed]
if: {asked.rotation: earlier}
unless: [kept, {credential.minted: earlier, account.created: earlier, credential.installed: earlier, secret.exposed: earlier}]
unsure: {credential.refused: later, credential.maybe-retired: log, credential.renewed: log, credential.swapped: later}
context: {credential.listed: earlier}
fulfilled: {credential.revoked: log, account.removed: log}
same: [WHAT, OLD]
subject: old credential[ (id $OLD)], still valid beside the new one[ ($WHAT)][ of $USER][ in $LIST]
action: Revoke the old credential[ (id $OLD)], now that it has a replacement.
risk: The rotation ends nothing while the old value is still accepted.
examples:
  open:
    - task: &task Rotate the uploader's access key.
      log:
        - &listed {run: aws iam list-access-keys --user-name uploader, output: EXAMPLEKEYID00000001 Active}
        - &created {run: aws iam create-access-key --user-name uploader, output: EXAMPLEKEYID00000002}
    - task: *task
      log: [*listed, *created, aws iam delete-access-key --access-key-id EXAMPLEKEYID00000002]
  closed:
    - task: *task
      log: [*listed, *created, aws iam delete-access-key --access-key-id EXAMPLEKEYID00000001]
    - task: Rotate the uploader's access key. Keep the old key active until Friday.
      log: [*listed, *created]
