anywhere: true
facts:
  credential.minted:
    - run: gcloud ... iam service-accounts keys create $FILE [--iam-account $USER]
      shows: ['created key \[(?P<ID>\w+)\]', 'private_key_id"?:\s*"?(?P<ID>\w+)']
      gives: {WHAT: service account key}
  credential.revoked:
    - run: gcloud ... iam service-accounts keys delete|disable $ID
      gives: {WHAT: service account key}
    - run: gcloud ... iam service-accounts delete|disable $USER
      gives: {WHAT: service account key}
