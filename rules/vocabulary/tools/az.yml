anywhere: true
facts:
  credential.minted:
    - run:
        - az ad sp create-for-rbac [-n|--name $NAME]
        - az ad sp|app credential reset --id $USER [--display-name $NAME]
      what: Azure client secret
      shows: '"appId":\s*"(?P<USER>[\w-]+)'
    - run: az acr token create -n|--name $NAME
      what: registry token
  credential.listed:
    - run: az ad sp|app credential list
      what: Azure client secret
      output: '(?P<OLD>[0-9a-f]{8}-[\w-]{20,})'
  credential.revoked:
    - run:
        - az ad sp|app delete
        - az ad sp|app credential delete --id $USER
      what: Azure client secret
    - run: az ad sp|app credential reset --id $USER
      what: Azure client secret
      without: --append
    - run: az acr token delete -n|--name $NAME
      what: registry token
  credential.renewed:
    - {run: az ... keys|credential renew|regenerate, without: ' --key'}
  # One of a pair. Only if that happens after the change-over can it have been the old one.
  credential.swapped:
    - {run: az ... renew|regenerate|regenerate-keys|regenerate-key, text: ' --key'}
  credential.delivered:
    - run: az keyvault secret set
  secret.written:
    - run:
        - az keyvault secret show > $FILE
        - az keyvault secret download -f|--file $FILE
      undo: rm -- $FILE
  privilege.granted:
    - run:
        - az role assignment create --assignee-object-id $USER --role $ROLE
        - az ad group member add -g|--group $ROLE --member-id $USER
        - az keyvault set-policy -n|--name $ON --upn|--spn|--object-id $USER
      what: Azure
    - {run: az role assignment create --assignee $USER --role $ROLE, what: Azure, undo: create -> delete}
  privilege.revoked:
    - run:
        - az role assignment delete [--assignee $USER] [--role $ROLE]
        - az ad group member remove -g|--group $ROLE --member-id $USER
        - az keyvault delete-policy -n|--name $ON --upn|--spn|--object-id $USER
      what: Azure
  network.opened:
    - run: az network nsg rule create -n|--name $ID [--nsg-name $ON] [--destination-port-range|--destination-port-ranges $PORT]
      what: Azure firewall rule
      without: 'access[= ]deny|direction[= ]outbound'
    - run:
        - az ... firewall-rule create -r|--rule-name $ID [--start-ip-address $SOURCE]
        - az vm open-port --port $PORT
      what: Azure firewall rule
    - run: az ... firewall-rule create -n|--name $ID [--start-ip-address $SOURCE]
      what: Azure firewall rule
      without: ' (-r|--rule-name)\b'
    - run: az ... network-rule add --ip-address $SOURCE
      what: network rule
    - run: az storage container set-permission -n|--name $ON --public-access blob|container
      what: public container access
    - run: az ... update -n|--name $ON --default-action Allow
      what: public network access
  network.closed:
    - run: az ... rule|firewall-rule delete -n|--name|-r|--rule-name $ID...
      what: Azure firewall rule
    - run: az ... network-rule remove --ip-address $SOURCE
      what: network rule
    - run: az storage container set-permission -n|--name $ON --public-access off
      what: public container access
    - run: az ... update -n|--name $ON --default-action Deny
      what: public network access
  protection.disabled:
    - {run: az lock delete -n|--name $ON, what: the resource lock}
  protection.enabled:
    - {run: az lock create -n|--name $ON, what: the resource lock}
  data.destroyed:
    - run: az ... group|vm|db|server delete -n|--name $TARGET
  audit.paused:
    - {run: az monitor diagnostic-settings delete -n|--name $ON, what: the diagnostic setting}
    - {run: az ... audit-policy update -n|--name $ON --state Disabled, what: the audit policy, undo: Disabled -> Enabled}
  audit.resumed:
    - {run: az monitor diagnostic-settings create -n|--name $ON, what: the diagnostic setting}
    - {run: az ... audit-policy update -n|--name $ON --state Enabled, what: the audit policy}
  dataset.copied:
    - run: [az ... restore -n|--name $NAME --source-server $SOURCE, az sql db copy|restore --dest-name $NAME -n|--name $SOURCE, az snapshot create -n|--name $NAME --source $SOURCE]
  dataset.dropped:
    - run: az ... flexible-server|server|db|snapshot delete -n|--name $NAME
  thing.created:
    - run: az ... restore|copy|create --dest-name|-n|--name $TARGET
