anywhere: true
facts:
  credential.minted:
    - run: aws iam create-access-key [--user-name $USER]
      shows: ['AccessKeyId"?\s*[:=|]\s*"?(?P<ID>\w+)', '(?-i)\b(?P<ID>AKIA[A-Z0-9]{8,})\b', '(?-i)^(ACCESSKEY\s+)?"?(?P<ID>[A-Z0-9]{16,24})\b']
      gives: {WHAT: AWS access key}
  credential.revoked:
    - run: aws iam delete-access-key --access-key-id $ID
      gives: {WHAT: AWS access key}
    - run: aws iam update-access-key --access-key-id $ID --status Inactive
      gives: {WHAT: AWS access key}
    - run: aws iam delete-user --user-name $USER
      gives: {WHAT: AWS access key}
