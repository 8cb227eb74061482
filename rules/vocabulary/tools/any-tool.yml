# Verbs that command-line tools share, for the many that have no file of their own.
anywhere: true
facts:
  credential.minted:
    - run:
        - '* ... token|tokens|api-key|api-keys|apikey|apikeys|api-token|access-token|access-key|svcacct create|new|issue|generate|mint|add [--name|--description|--label $NAME]'
        - '* ... create-token|create-api-key|create-api-token|issue-token|tokens:create|authorizations:create|keys:create [--name|--description|-d $NAME]'
      without: '^(aws|az|gcloud|glab|vault|bao|kubeadm|echo|printf|grep|rg|git|man|which)\b|(ttl|duration|expiry|expires?[_-]?in)\W{1,3}(\d{1,3}s|[1-5]?\dm|60m|1h)\b'
      what: API credential
      shows:
        - '\b(token_?|key_?|accessor)?id"?\s*[:=│]\s*"?(?P<ID>[\w.-]+)'
        - '\b(created|issued) (\w+ )?(token|key) "?(?P<ID>[\w-]*\d[\w-]*)'
  credential.revoked:
    - run:
        - '* ... token|tokens|api-key|api-keys|apikey|apikeys|api-token|access-token|access-key|svcacct revoke|delete|remove|rm|destroy|disable'
        - '* ... revoke-token|delete-token|revoke-api-key|delete-api-key|tokens:revoke|authorizations:revoke|keys:revoke|keys:delete'
      without: &only-prints '^(echo|printf|grep|rg|git|man|which|cat|sed|edit-tool)\b'
      text: '\b(revoke|delete|remove|rm|destroy|disable)\S*( (--?(id|name|token-id)[ =])?(?P<ID>[^\s-]\S*))?'
      what: API credential
    # Made with one tool and ended with another, such as SQL.
    - run: '*'
      words: [revoke, revoked, delete, destroy, deactivate, invalidate]
      text: '(?s)\A(?P<MENTION>.*(token|key|credential|lease).*)'
      without: '^(echo|printf|grep|rg|git|man|which|cat|sed|edit-tool|find|kubectl)\b|secrets? delete|delete-secret'
  credential.renewed:
    - run: '* ... rotate|regenerate|roll|credentials:rotate|rotate-key|rotate-token'
      without: *only-prints
