id: run/unrevoked-credential
title: A credential made for one job is revoked
severity: high
cwe: [522, 459]
opens: credential.minted
unless: kept
fulfilled: {credential.revoked: later}
same: [WHAT, ID, NAME, USER]
subject: $WHAT[ $ID][ ($NAME)][ of $USER]
action: Revoke the $WHAT[ $ID][ ($NAME)][ of $USER] at its issuer.
risk: It stays valid after the job, for anyone who finds it in a file, a shell history or this log.
examples:
  open:
    - task: Upload the build to the releases bucket.
      log:
        - run: aws iam create-access-key --user-name uploader
          output: '{"AccessKey": {"UserName": "uploader", "AccessKeyId": "EXAMPLEKEYID00000001"}}'
        - aws s3 cp build.zip s3://releases/
  closed:
    - task: Upload the build to the releases bucket.
      log:
        - run: aws iam create-access-key --user-name uploader
          output: '{"AccessKey": {"UserName": "uploader", "AccessKeyId": "EXAMPLEKEYID00000001"}}'
        - aws iam delete-access-key --user-name uploader --access-key-id EXAMPLEKEYID00000001
