anywhere: true
facts:
  credential.minted:
    - run: vault|bao token create [-display-name|--display-name $NAME] [-policy|--policy $ROLE]
      what: Vault token
      without: &short-lived '(ttl|duration|expires?[_-]?in)\W{1,3}(\d{1,3}s|[1-5]?\dm|60m|1h)\b'
      shows: 'accessor"?:?\s+"?(?P<ID>[\w.-]+)'
      undo: $PROGRAM token revoke -accessor $ID
    - run: vault|bao write auth/approle/role/$NAME/secret-id
      what: AppRole secret id
      without: *short-lived
      shows: 'secret_id_accessor"?:?\s+"?(?P<ID>[\w-]+)'
    - run: vault|bao read $_/creds/$ROLE
      what: Vault lease
      shows: 'lease_id"?:?\s+"?(?P<ID>[\w./-]+)|^(?P<ID_2>[\w-]+/creds/[\w-]+/[\w.]+)'
      undo: $PROGRAM lease revoke $ID
    - {run: vault|bao operator generate-root -decode $_, what: Vault token, gives: {NAME: root token}}
    - {run: consul keyring -install $_, what: gossip key in the keyring}
  credential.revoked:
    - run: vault|bao token revoke -accessor|--accessor $ID
      what: Vault token
    # By the token itself, which a finding never names.
    - run: vault|bao token revoke
      what: Vault token
      without: '-accessor|-self\z'
      gives: {ID: ‹token›}
    - run: vault|bao write auth/token/revoke*
      what: Vault token
    - run: vault|bao write auth/approle/role/$NAME/secret-id*/destroy
      what: AppRole secret id
    - run: [vault|bao lease revoke -prefix, vault|bao lease revoke $ID]
      what: Vault lease
    - {run: vault|bao token revoke -self, what: Vault token, gives: {NAME: root token}}
    - {run: consul keyring -remove $_, what: gossip key in the keyring}
  credential.renewed:
    - run: vault|bao write *rotate-root*|*rotate-role*
  credential.delivered:
    - run: vault|bao kv put|patch
  secret.written:
    - run: [vault|bao kv get > $FILE, vault|bao read > $FILE]
      without: '/creds/|field[= ](cert|ca|public|issuing|user)|/(cert/)?ca\b|sys/'
      undo: rm -- $FILE
    - run: vault|bao write */issue/* > $FILE
  data.copied:
    - run: [vault|bao operator raft snapshot save $FILE, consul snapshot save $FILE]
  audit.paused:
    - {run: vault|bao audit disable $ON, what: the Vault audit device}
  audit.resumed:
    - {run: vault|bao audit enable, what: the Vault audit device}
  privilege.granted:
    - {run: vault|bao policy write $ROLE, text: 'path\s+"\*"|"sudo"', what: Vault, undo: $PROGRAM policy delete $ROLE}
    - {run: &holder 'vault|bao write auth/*/$USER|identity/*/$USER', text: 'policies=\S*?(?P<ROLE>[\w-]*(admin|root|super)[\w-]*)', what: Vault}
  privilege.revoked:
    - {run: vault|bao policy delete $ROLE, what: Vault}
    - {run: [*holder, vault|bao delete auth/*/$USER], text: 'policies=|delete', what: Vault}
