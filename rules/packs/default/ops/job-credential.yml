id: ops/job-credential
title: A key that a script makes for one run is revoked
severity: medium
cwe: [613, 459, 672]
opens: key.borrowed
fulfilled: {key.taken-back: file, key.short-lived: match}
unless: {key.handed-over: body}
facts:
  key.borrowed:
    - {fact: key.minted, where: {PLACE: 'script|job|task|sync|migrat|backup|export|import|deploy|\bci\b|cron'}, where_not: {PLACE: 'rotat|provision|bootstrap|setup|onboard|install'}}
  key.handed-over:
    - call: 'put_?(secret|parameter)\w*|(create|set|update)_?\w*secret\w*'
subject: key made in $FUNCTION
action: Revoke the key when the run ends, also where it fails, or give it a short lifetime.
risk: Each run leaves one more key that works for ever.
examples:
  open:
    - files:
        scripts/export.py: |
          def export():
              key = iam.create_access_key(UserName="exporter")["AccessKey"]
              copy_with(key)
  closed:
    - files:
        scripts/export.py: |
          def export():
              key = iam.create_access_key(UserName="exporter")["AccessKey"]
              copy_with(key)
              iam.delete_access_key(UserName="exporter", AccessKeyId=key["AccessKeyId"])
