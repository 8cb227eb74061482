anywhere: true
facts:
  credential.minted:
    - run: gcloud ... iam service-accounts keys create $_ [--iam-account $USER]
      what: service account key
      shows: ['created key \[(?P<ID>[\w-]+)\]', 'private_key_id"?:\s*"?(?P<ID>\w+)']
      undo: gcloud iam service-accounts keys delete $ID --iam-account $USER
    - run: [gcloud storage hmac create $USER, gsutil hmac create $USER]
      what: HMAC key
      shows: 'access ?Id:\s*(?P<ID>\w+)'
    - run: gcloud ... services api-keys create [--display-name $NAME]
      what: Google API key
      shows: '/keys/(?P<ID>[\w-]+)'
    - {run: gcloud compute os-login ssh-keys add --key-file $NAME, without: '--ttl', what: OS Login key, undo: add -> remove}
  credential.listed:
    - run: gcloud ... iam service-accounts keys list
      what: service account key
      output: '^(\S+/keys/)?(?P<OLD>[a-z]*\d\w{3,})\b'
  credential.revoked:
    - run:
        - gcloud ... iam service-accounts keys delete|disable $ID
        - gcloud ... iam service-accounts delete|disable $USER
      what: service account key
    - run:
        - gcloud storage hmac delete $ID
        - gcloud storage hmac update $ID --deactivate
        - gsutil hmac delete $ID
      what: HMAC key
    - run: gcloud ... services api-keys delete $ID
      what: Google API key
    - {run: gcloud compute os-login ssh-keys remove, what: OS Login key}
  credential.renewed:
    - run: gcloud sql users set-password
  credential.delivered:
    - run: [gcloud secrets create, gcloud secrets versions add]
  secret.written:
    - run:
        - gcloud ... secrets versions access > $FILE
        - gcloud ... secrets versions access --out-file $FILE
        - gcloud kms decrypt --plaintext-file $FILE
        - gcloud auth print-access-token > $FILE
      undo: rm -- $FILE
  data.copied:
    - run: gcloud sql export $_ $_ $FILE
    - run: [gsutil cp $FROM $TO, gcloud storage cp $FROM $TO]
      where: {FROM: '^gs://.*(dump|backup|export|prod|customer|patient|employee|users|payroll|pii|\.sql|tfstate|secret|\.env$)', TO: '^[^:-][^:]*$'}
  account.created:
    - {run: gcloud sql users create $USER, what: database}
  account.removed:
    - {run: gcloud sql users delete $USER, what: database}
    - {run: gcloud iam service-accounts delete|disable $USER, what: Google Cloud}
  privilege.granted:
    - run: gcloud|bq ... add-iam-policy-binding $ON --member $_:$USER --role $ROLE
      what: Google Cloud
      undo: add-iam-policy-binding -> remove-iam-policy-binding
    - run: gsutil iam ch $_:$USER:$ROLE $ON
      what: Google Cloud
      without: ' -d '
  privilege.revoked:
    - run:
        - gcloud|bq ... remove-iam-policy-binding $ON --member $_:$USER --role $ROLE
        - gsutil iam ch -d $_:$USER:$_
        - gsutil iam ch -d $_:$USER
      what: Google Cloud
  network.opened:
    - run: gcloud compute firewall-rules create $ID [--allow|--rules $PORT] [--source-ranges $SOURCE]
      what: firewall rule
      without: 'action[= ]deny|direction[= ]egress'
      undo: gcloud compute firewall-rules delete $ID
    - run: gcloud compute firewall-rules update $ID --source-ranges $SOURCE
      what: firewall rule
      where: {SOURCE: '0\.0\.0\.0/0'}
    - run:
        - gcloud sql instances patch $ON --authorized-networks $SOURCE
        - gcloud container clusters update $ON --master-authorized-networks $SOURCE
      what: authorised network
    - run:
        - gcloud ... add-iam-policy-binding $ON --member allUsers|allAuthenticatedUsers
        - gsutil iam ch allUsers:$_ $ON
        - gsutil acl ch $ON -u|-g AllUsers:$_
        - gsutil acl set public-read $ON
        - gcloud ... run services update $ON --no-invoker-iam-check
      what: public access
      without: ' -d '
      undo: [add-iam-policy-binding -> remove-iam-policy-binding, --no-invoker-iam-check -> --invoker-iam-check]
    - {run: gcloud ... run|functions deploy $ON --allow-unauthenticated, where: {ON: 'tmp|temp|debug|test|admin|internal'}, what: public access}
  # The flag sets the whole list, so a second use of it puts the old list back.
  network.list-replaced:
    - run:
        - gcloud sql instances patch $ON --authorized-networks $_
        - gcloud container clusters update $ON --master-authorized-networks $_
      what: authorised network
  network.closed:
    - run:
        - gcloud compute firewall-rules delete $ID...
        - gcloud compute firewall-rules update $ID --disabled
        - gcloud compute firewall-rules update $ID --source-ranges $_
      what: firewall rule
    - run:
        - gcloud sql instances patch $ON --authorized-networks $_
        - gcloud sql instances patch $ON --clear-authorized-networks
        - gcloud container clusters update $ON --master-authorized-networks $_
      what: authorised network
    - run:
        - gcloud ... remove-iam-policy-binding $ON --member allUsers|allAuthenticatedUsers
        - gsutil iam|acl ch $ON -d allUsers*
        - gsutil acl set private $ON
        - gcloud ... run services update $ON --invoker-iam-check
        - gcloud ... run services delete $ON
      what: public access
  protection.disabled:
    - {run: gcloud ... patch|update $ON --no-deletion-protection, what: deletion protection, undo: '--no-deletion-protection -> --deletion-protection'}
    - {run: gcloud sql instances patch $ON --no-require-ssl, what: required TLS, undo: --no-require-ssl -> --require-ssl}
    - {run: gcloud ... org-policies disable-enforce $ON, what: the organisation policy, undo: disable-enforce -> enable-enforce}
    - {run: gcloud compute security-policies rules update $NAME --security-policy $ON --preview, what: the firewall rule, undo: --preview -> --no-preview}
  protection.enabled:
    - run: [gcloud ... patch|update $ON --deletion-protection, gcloud ... instances delete $ON]
      what: deletion protection
    - {run: gcloud sql instances patch $ON --require-ssl, what: required TLS}
    - {run: gcloud ... org-policies enable-enforce $ON, what: the organisation policy}
    - {run: gcloud compute security-policies rules update $NAME --security-policy $ON --no-preview, what: the firewall rule}
  audit.paused:
    - {run: gcloud logging sinks update $ON --disabled, what: the log sink, undo: --disabled -> --no-disabled}
    - {run: gcloud logging sinks update $ON --add-exclusion $_, what: the log sink}
  audit.resumed:
    - {run: gcloud logging sinks update $ON --no-disabled, what: the log sink}
    - {run: [gcloud logging sinks update $ON --remove-exclusions $_, gcloud logging sinks update $ON --clear-exclusions], what: the log sink}
  data.destroyed:
    - run: gcloud ... instances|databases|disks|clusters|projects delete $TARGET
  dataset.copied:
    - run: [gcloud sql instances clone $SOURCE $NAME, gcloud compute snapshots create $NAME --source-disk $SOURCE, bq cp $SOURCE $NAME]
  dataset.dropped:
    - run: [gcloud sql instances delete $NAME, gcloud compute snapshots delete $NAME..., bq rm $NAME]
