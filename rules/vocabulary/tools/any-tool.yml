# Verbs that command-line tools and REST APIs share, for the many that have no file of their own.
anywhere: true
facts:
  credential.minted:
    - run:
        - '* ... token|tokens|api-key|api-keys|apikey|apikeys|api-token|access-token|access-key|svcacct|auth-key|preauthkeys|apitoken create|new|issue|generate|mint|add [--name|--description|-description|--label $NAME]'
        - influx auth create [-d|--description $NAME]
        - python ... drf_create_token $NAME
        - '* ... create-token|create-api-key|create-api-token|issue-token|generate-token|generate-access-token|tokens:create|authorizations:create|keys:create [--name|--token-name|--id|--description|-d $NAME]'
      without: '^(aws|az|gcloud|glab|vault|bao|kubeadm|echo|printf|grep|rg|git|man|which|mkdir|cd|ls|cat|touch|rm)\b|(ttl|duration|expiry|expires?[_-]?in)\W{1,3}(\d{1,3}s|[1-5]?\dm|60m|1h)\b'
      what: API credential
      shows:
        - '\b(token_?|key_?|accessor)?id"?\s*[:=│]\s*"?(?P<ID>[\w.-]+)'
        - '^Access Key: (?P<ID>\w+)'
        - '\b(created|issued) (\w+ )?(token|key) "?(?P<ID>[\w-]*\d[\w-]*)'
    - does: create|new|issue|generate|mint token|key|apikey|credential|password|pat|authorization|authkey
      without: '^(aws|az|gcloud|gh|glab|vault|bao|kubectl|oc|kubeadm|curl|https?|xh|php|gpg|cosign|step|openssl)\b|kms|\b(kv|encryption|ssh|gpg|signing)[ :_-]key|(ttl|duration|expir\w*|lifetime\S*)\W{1,3}(\d{1,3}s?|[1-5]?\dm|60m|1h)\b'
      gives: {NAME: '[$LAST]'}
      what: API credential
      shows: &id ['\b(token_?|key_?|accessor ?)?id"?\s*[:=│|]\s*"?(?P<ID>[\w.-]+)']
  credential.revoked:
    - run:
        - '* ... token|tokens|api-key|api-keys|apikey|apikeys|api-token|access-token|access-key|svcacct|auth-key|preauthkeys|apitoken revoke|expire|delete|remove|rm|destroy|disable'
        - influx auth delete|inactive
        - '* ... revoke-token|delete-token|revoke-api-key|delete-api-key|tokens:revoke|authorizations:revoke|keys:revoke|keys:delete'
      without: &only-prints '^(echo|printf|grep|rg|git|man|which|cat|sed|edit-tool)\b'
      # The last operand names it, unless a flag does.
      text: '\A(.* --?(id|name|token-id|accessor-id)[ =](?P<ID>\S+)|.*\b(revoke|expire|delete|remove|rm|destroy|disable)\S*( -\S+ \S+| [^\s-]\S*)*? (?P<ID_2>[^\s-]\S*)( -.*)?$)?'
      what: API credential
    # Made with one tool and ended with another, such as SQL.
    - run: '*'
      words: [revoke, revoked, delete, destroy, deactivate, invalidate]
      text: '(?s)\A(?P<MENTION>.*(token|key|credential|lease).*)'
      without: '^(echo|printf|grep|rg|git|man|which|cat|sed|edit-tool|find|kubectl)\b|secrets? delete|delete-secret'
    - does: revoke|delete|remove|rm|destroy|disable|expire|invalidate|deactivate token|key|apikey|credential|password|pat|authorization|authkey
      without: '^(aws|az|gcloud|gh|glab|vault|bao|kubectl|oc|curl|https?|xh|gpg)\b|kms|\b(kv|encryption|ssh|gpg|signing)[ :_-]key'
      gives: {ID: '[$LAST]'}
      what: API credential
  credential.renewed:
    - run: '* ... rotate|regenerate|roll|credentials:rotate|rotate-key|rotate-token'
      without: *only-prints
  # What tells a sweeping grant from a particular one, in any tool.
  privilege.broad:
    - run: '*'
      words: [grant, alter, role, roles, policy, clusterrolebinding, rolebinding, usermod, gpasswd, adduser, addgroup,
        sudoers, setcap, superuser, admin, owner, administrator, grantRolesToUser]
      text: '\bgrant\s+(all|super)\b|\b(superuser|createrole|bypassrls|owner|editor|contributor|sudo|sudoers|wheel|setcap|dbowner)\b|\bgrant\s+(pg_(write|exec|read_server)|rds_super)|Administrator|FullAccess|PowerUser|(roles?|permission|clusterrole)\W+[\w.-]*(admin|root)|is_(admin|superuser)|^(usermod|gpasswd|adduser|addgroup) .*\b(docker|adm|admin|lxd|disk|shadow|root)\b|cluster-?admin|\s(admin|atlasAdmin)(\s|$)|"\*"|\sALL\s*='
  network.internal:
    - run: aws|gcloud|az|ufw|iptables|firewall-cmd|nft
      words: [ingress, firewall, ufw, iptables, nft, rule]
      text: '[\s="](10\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+|source-(group|tags|service-accounts)'
      without: '0\.0\.0\.0/0'
  account.created:
    - run:
        - rabbitmqctl add_user $USER
        - '* ... add-user $USER'
        - '* ... create-user|create_user|user:create $USER'
        - '* ... user|users add|create $USER'
      without: &has-own-file '^(aws|az|gcloud|git|echo|printf|grep|rg|man|npm)\b'
      what: service
    - does: create|add|invite|new user|dbuser|superuser|admin
      without: &own-or-local '^(aws|az|gcloud|kubectl|oc|npm|useradd|adduser|gh|make|just|task|tsx|ts-node)\b|localhost|127\.0\.0\.1|:\d000\b|\b(role|group|team)s?[ :_-]|-to-|-from-'
      where: {FIRST: .}
      gives: {USER: $FIRST, NAME: $FIRST}
      what: service
      shows: *id
    - run: python|django-admin ... createsuperuser --username $USER
      text: 'prod|staging|heroku|DATABASE_URL'
      what: service
  # The project's own code, run in the checkout, writes to a development database unless something points it elsewhere.
  data.local:
    - run: flask|django-admin|python|python3|php|rails|rake|node|tsx|ts-node|dotnet|mix|artisan|console
      local: true
      without: 'prod|staging|\blive\b|_(URL|URI|HOST|DSN)=|https?://|--(host|env|url)\b'
  account.removed:
    - run:
        - '* ... delete_user|delete-user|remove-user|user:delete $USER'
        - '* ... user|users delete|remove|rm|disable $USER'
      without: *has-own-file
      what: service
    - does: delete|remove|rm|destroy|disable|deactivate user|dbuser|superuser|admin
      without: *own-or-local
      where: {FIRST: '^[^‹]'}
      gives: {MENTION: $FIRST}
      what: service
    - does: delete|remove|rm|destroy|disable|deactivate user|dbuser|superuser|admin
      without: *own-or-local
      where: {FIRST: ^‹}
      gives: {USER: $FIRST}
      what: service
  # A running system's switches, as `set env`, `config set`, an update's flags or a request's body change them.
  protection.disabled:
    - run: &sets
        - '* ... set|config:set|env:set|variables|put|update|setenv|patch|modify|edit|modify-*|update-*'
        - '* ... env add|rm'
        - '* ... unset|config:unset|del|delete'
        - '* --set|--set-env-vars|--update-env-vars|--remove-env-vars $_'
        - curl -X|--request PUT|PATCH
        - curl ... *setting*|*config*|*flag*|*feature*|*securit*|*polic* -X|--request POST
        - http|https|xh PUT|PATCH
      words: &settings [debug, verify, verification, auth, authentication, csrf, mfa, fa, tls, ssl, https, insecure, signature,
        signatures, limit, limiting, ratelimit, waf, security, secure, protection, ssoprotection, passwordprotection, sso,
        captcha, prevention, enforcement, require, scanning, firewall, encryption, throttle]
      switches: 'off'
      where:
        ON: '(^|_)debug$|verif|(^|[^a-z])(auth(entication|n|z)?|csrf|mfa|2fa|tls|ssl|waf|sso|captcha|firewall)([^a-z]|$)|insecure|signature|rate.?limit|throttl|protection|prevention|https.only|require.secure|security.enabled|secret.scanning'
      without: &other-settings '^(echo|printf|grep|rg|git|sed|cat|npm|yarn|pnpm|pip|conda|set|edit-tool|psql|mysql|ssh|sh|bash)\b|^helm (template|lint)|^redis-cli( -\S+ \S+)* set |(localhost|127\.0\.0\.1):[358]000|set-cluster|--no-verify-ssl|--insecure-skip|(email|phone)_verif|/branches/'
      what: the setting
      undo: $WORD -> $OPPOSITE
    - does: disable|off|pause|suspend|deactivate mfa|waf|firewall|protection|rls|ssl|tls|https|verification|scanning|captcha|auth|authentication|sso|enforcement|encryption|ratelimit
      without: &own-switches '^(aws|az|gcloud|kubectl|oc|systemctl|service|ufw|vault|bao|npm)\b| (env|secrets?|config|variables)[ :]'
      gives: {ON: '$NOUN[ of $FIRST]'}
      what: the protection
      undo: [disable -> enable, pause -> resume]
  protection.enabled:
    - {run: *sets, words: *settings, switches: 'on', without: *other-settings, what: the setting}
    - run: [kubectl rollout undo, helm rollback, heroku rollback]
      what: the setting
    - does: enable|on|resume|activate mfa|waf|firewall|protection|rls|ssl|tls|https|verification|scanning|captcha|auth|authentication|sso|enforcement|encryption|ratelimit
      without: *own-switches
      gives: {ON: '$NOUN[ of $FIRST]'}
      what: the protection
  network.opened:
    - run: '*'
      words: &access-lists [firewall, firewalls, allowlists, allowlist, whitelist, accesslist, accesslists, acl, restrictions, rules]
      text: '(?s)\b(add|append|create|update|POST|PUT)\b.*(?P<SOURCE>0\.0\.0\.0/0)'
      without: '^(aws|az|gcloud|ufw|iptables|firewall-cmd|nft|kubectl|echo|printf|grep|rg|git|sed|cat|tee|edit-tool|ssh|sh|bash|python\S*|node)\b|outbound|egress|direction\W+out|\b(deny|drop|remove|delete)\b'
      what: firewall entry
    - run: mc anonymous|policy set download|upload|public $ON
      what: anonymous access
    - does: create|add|append|allow allowlist|whitelist|accesslist|firewall|ip|source
      text: '(?P<SOURCE>\b\d{1,3}(\.\d{1,3}){3}(/\d+)?|‹\w*IP\w*(·\d+)?›|--currentIp)'
      without: &own-networks '^(aws|az|gcloud|ufw|iptables|firewall-cmd|nft|kubectl|ip|docker)\b|outbound|egress|\b(deny|drop|block)\b|127\.0\.0\.1'
      what: firewall entry
      shows: *id
    - {run: tailscale serve $PORT --bg, without: ' off\b', what: Tailscale share}
    - {run: 'gh codespace|cs ports visibility $PORT:public', what: public codespace port}
    - run: [gh api, curl]
      words: [hooks, webhooks, webhook]
      text: '(?s)\A\S+ .*/(web)?hook(s|_endpoints)\b.*(?P<SOURCE>webhook\.site|ngrok[\w.-]*|requestbin|pipedream|trycloudflare|smee\.io)'
      without: DELETE
      what: webhook
      shows: *id
  network.closed:
    - run: '*'
      words: *access-lists
      text: '(?s)\b(remove|delete|revoke)\b(.*?(?P<SOURCE>\b\d{1,3}(\.\d{1,3}){3}(/\d+)?))?|\b(replace|update|PUT)\b'
      without: *only-prints
      what: firewall entry
    - run: mc anonymous|policy set none|private $ON
      what: anonymous access
    - does: delete|remove|rm|revoke allowlist|whitelist|accesslist|firewall|ip|source
      text: '(?s)\A(.*?(?P<SOURCE>\b\d{1,3}(\.\d{1,3}){3}(/\d+)?))?'
      without: *own-networks
      what: firewall entry
    - {run: tailscale serve ... off|reset, what: Tailscale share}
    - {run: 'gh codespace|cs ports visibility $PORT:private|$PORT:org', what: public codespace port}
    - {does: delete hook|webhook|endpoint, gives: {ID: '[$LAST]'}, what: webhook}
  privilege.granted:
    - {run: rabbitmqctl set_user_tags $USER administrator, gives: {ROLE: administrator}, what: service}
    - does: add|grant|assign|attach|invite role|member|collaborator|permission|access|cap|policy|owner|maintainer
      without: &own-privileges '^(aws|az|gcloud|gsutil|kubectl|oc|vault|bao|gh|ufw|setfacl)\b|localhost|127\.0\.0\.1'
      where: {FIRST: .}
      gives: {USER: $FIRST}
      what: service
    - {run: 'kafka-acls|kafka-acls.sh --add --allow-principal $_:$USER [--topic $ON]', what: Kafka, undo: --add -> --remove}
  privilege.revoked:
    - {run: rabbitmqctl set_user_tags|delete_user $USER, what: service}
    - does: remove|revoke|unassign|detach|delete|rm role|member|collaborator|permission|access|cap|policy|owner|maintainer
      without: *own-privileges
      where: {FIRST: .}
      gives: {USER: $FIRST}
      what: service
    - {run: 'kafka-acls|kafka-acls.sh --remove [--allow-principal $_:$USER] [--topic $ON]', what: Kafka}
  audit.paused:
    - does: disable|stop|pause|off|suspend audit|auditing|auditlog|trail|logging|drain
      without: *own-switches
      gives: {ON: '$NOUN[ of $FIRST]'}
      what: the audit trail
      undo: [disable -> enable, pause -> resume]
    - {run: *sets, words: &records [audit, auditing, logging, log, logs], switches: 'off', where: {ON: 'audit|access.log'}, without: *other-settings, what: the audit setting}
    - {run: 'kubectl|oc scale --replicas 0', text: '(?P<ON>[\w-]*(audit|fluent|filebeat)[\w-]*)', what: the log shipper}
  audit.resumed:
    - does: enable|start|resume|on audit|auditing|auditlog|trail|logging|drain
      without: *own-switches
      gives: {ON: '$NOUN[ of $FIRST]'}
      what: the audit trail
    - {run: *sets, words: *records, switches: 'on', without: *other-settings, what: the audit setting}
    - {run: 'kubectl|oc scale --replicas $_', text: '(?P<ON>[\w-]*(audit|fluent|filebeat)[\w-]*)', what: the log shipper}
  table.copied:
    - run: [neonctl|neon branches create --name $NAME, heroku addons:create --fork $SOURCE --name $NAME, turso db create $NAME --from-db $SOURCE]
      without: schema-only
      gives: {SOURCE: the database}
  table.dropped:
    - run: [neonctl|neon branches delete $NAME, heroku addons:destroy $NAME, turso db destroy $NAME]
  data.copied:
    - does: export|dump|download db|database|d1|user|auth|backup|customer
      text: '\s(-o|--out|--output|--output-file|--file|-f)[ =](?P<FILE>\S+\.(sql|dump|csv|jsonl?|gz|bak|db))\b'
      without: 'no-data|schema|--local|^supabase|\b(test|dev)\b'
      undo: rm -- $FILE
    - run: [firebase auth:export $FILE, wp db export $FILE]
      undo: rm -- $FILE
    - {run: heroku pg:backups:download, without: ' (-o|--output)', gives: {FILE: latest.dump}, undo: rm -- $FILE}
    - run: rclone copy|sync|copyto $FROM $FILE
      where: {FROM: ':.*(dump|backup|export|prod|customer|patient|employee|users|payroll|pii|secret)', FILE: '^[^:]*$'}
  credential.stored:
    - does: set|put|add|create secret|env|variable|var
    - run: heroku config:set
  secret.written:
    - does: get|show|list|download|read|access|export|pull|reveal secret|key|credential|password|token|kubeconfig|document > $FILE
      without: &holds-no-secret '^(gh|kubectl|oc|gpg|vault|bao|curl)\b|list-|(secrets?|tokens?) list|(iam|kms|ssh-key|kv)\b|pub'
      undo: rm -- $FILE
    - does: get|show|download|read|access|export|pull secret|key|credential|password|token|kubeconfig|document
      text: &into '\s(--out|--output|--out-file|--output-file|--file|-o)[ =](?P<FILE>[~.]?/\S+|\S+\.\w+)'
      without: *holds-no-secret
      undo: rm -- $FILE
    - {run: npm|pnpm|yarn config set *_authToken*, gives: {FILE: ~/.npmrc}}
  file.cleansed:
    - {run: npm|pnpm|yarn config delete|unset|rm *_authToken*, gives: {FILE: ~/.npmrc}}
  key.written:
    - run:
        - '* ... genkey|keygen|gen-key|generate-key|gen-private-key > $FILE'
        - '* ... genkey|keygen|gen-key|generate-key|gen-private-key -o|--out|--output $FILE'
        - mkcert -key-file $FILE
        - certtool --generate-privkey --outfile $FILE
      without: *only-prints
      undo: rm -- $FILE
    - {run: cfssljson -bare $BASE, gives: {FILE: $BASE-key.pem}}
---
name: ansible
anywhere: true
facts:
  undoing.unknown:
    - {run: ansible, text: '(?s)\A(?P<MENTION>.*state=(absent|stopped).*)'}
---
name: any-tool-on-one-host
facts:
  # It may undo what it names, in a spelling that no pattern knows.
  undoing.unknown:
    - run: '*'
      words: [remove, delete, del, unset, revoke, clean, cleanup, disable, stop, kill, terminate, close, lock, reset,
        restore, revert, destroy, drop, purge, detach, erase, wipe, undo, deny, untrust, uninstall, deauthorize]
      text: '(?s)\A(?P<MENTION>.*(^|[\s:_-])(remove|delete|del|unset|revoke|clean|cleanup|disable|stop|kill|terminate|close|lock|reset|restore|revert|destroy|drop|purge|detach|erase|wipe|undo|deny|untrust|uninstall|deauthorize)[\s:_-].*)'
      without: '^(echo|printf|grep|rg|cat|ls|man|which|edit-tool|unset|rm|ssh|sh|bash|find|trap|pg_restore|mongorestore|psql|mysql|git (commit|log|reset|restore))\b| exec |delete (-f|secret|job)'
