# Verbs that command-line tools and REST APIs share, for the many that have no file of their own.
anywhere: true
facts:
  credential.minted:
    - run: influx auth create [-d|--description $NAME]
      what: API credential
      shows: '\bid"?\s*[:=]\s*"?(?P<ID>\w+)'
    - does: create|new|issue|generate|mint token|key|apikey|credential|password|pat|authorization|authkey|accesskey|svcacct|preauthkey|apitoken|keypair|robot
      without: &other-keys '^(vault|bao|kubectl|oc|kubeadm|gpg|cosign|step|openssl|ssh-\S+|apt-key|age|wg|cryptsetup|security|keytool|cfssl)\b|key:generate|generate-(data-)?key|db-auth-token|keyvault|federated|oauth2?/|/token(\s|$)|/installations/|registration-token|(password|credential)\W+(reset|hash)|localhost:[358]000|kms|\b(kv|encryption|ssh|gpg|signing)[ :_-]key|(ttl|duration|expir\w*|lifetime\S*|to.?live)\W{1,3}([1-9]\d{0,2}s?|[1-3]\d{3}s?|[1-5]?\dm|60m|1h)([\s"},]|$)'
      gives: {NAME: '[$LAST]'}
      what: API credential
      shows: &id
        - '\b(token_?|key_?|accessor ?|u)?id"?\s*[:=│|]\s*"?(?P<ID>[\w.-]+)'
        - '^Access Key: (?P<ID>\w+)'
        - '\A\s*(?P<ID>[a-z]{1,4}_[a-z]*\d\w{0,8})\s'
        - '\b(created|issued) ([a-z]+ ){0,2}["#]?(?P<ID>[\w-]*\d[\w-]*)'
      undo:
        - DELETE $ID
        - nomad acl token delete $ID
        - consul acl token delete -accessor-id $ID
        - databricks tokens delete $ID
        - confluent api-key delete $ID
        - heroku authorizations:revoke $ID
        - openstack application credential delete $NAME
    - {does: add|register token|apikey|svcacct|accesskey|credential, without: *other-keys, gives: {NAME: '[$LAST]'}, what: API credential, shows: *id}
    # Whatever the tool calls it, what is issued is a credential; and so is what is said never to expire.
    - does: issue|mint|lease|checkout *
      without: &no-credential '^(python\S*|node|ruby|gh|glab|jira|linear|vault|bao|acme\S*|certbot|lego|step|cfssl|svn|mcp-\S*(git|jira|linear)\S*)\b|[_-]issue\b|issues?[ _-](create|list|view|comment|close|edit|show|update|get)|invoice|refund|cert|(ttl|duration|expir\w*|for)\W{1,3}([1-9]\d{0,2}s?|[1-5]?\dm|60m|1h)\b'
      output: '^\W*(issued|minted|leased|granted)\b|\bexpir\w*"?\s*:'
      gives: {NAME: '[$LAST]'}
      what: API credential
      shows: *id
    - does: create|new|generate|grant|start|open|request|acquire *
      output: 'expir\w*"?\s*[:=]?\s*"?(never|null|none)\b|never expires|no expir|does not expire'
      without: '^(gpg|openssl|chage|useradd|vault|bao)\b|localhost|share|link|invit|member|role|user|silence'
      gives: {NAME: '[$LAST]'}
      what: API credential
      shows: *id
    - does: create|register|add client|runner|application|integration|principal
      output: 'secret|token'
      without: '^(az|argocd)\b|localhost'
      gives: {NAME: '[$LAST]'}
      what: API credential
      shows: *id
    - {does: impersonate user|account, without: '^(gcloud|kubectl)\b|localhost', gives: {USER: '[$WHO]'}, what: impersonation, shows: *id}
  credential.revoked:
    - run:
        - '* ... token|tokens|api-key|api-keys|apikey|apikeys|api-token|access-token|access-key|svcacct|auth-key|preauthkeys|apitoken revoke|expire|delete|remove|rm|destroy|disable'
        - influx auth delete|inactive
        - '* ... revoke-token|delete-token|revoke-api-key|delete-api-key|tokens:revoke|authorizations:revoke|keys:revoke|keys:delete'
      without: &only-prints '^(echo|printf|grep|rg|git|man|which|cat|sed|edit-tool)\b'
      # The last operand names it, unless a flag does.
      text: '\A(.* --?(id|name|token-id|accessor-id)[ =](?P<ID>\S+)|.*\b(revoke|expire|delete|remove|rm|destroy|disable)\S*( -\S+ \S+| [^\s-]\S*)*? (?P<ID_2>[^\s-]\S*)( -.*)?$)?'
      what: API credential
    - does: revoke|delete|remove|rm|destroy|disable|expire|invalidate|deactivate token|key|apikey|credential|password|pat|authorization|authkey|accesskey|svcacct|preauthkey|apitoken|keypair|robot
      without: '^(vault|bao|kubectl|oc|gpg)\b|keyvault|federated|kms|\b(kv|encryption|ssh|gpg|signing)[ :_-]key'
      gives: {ID: '[$LAST]'}
      what: API credential
    - {does: delete|remove|unregister|revoke client|runner|application|integration|principal, gives: {ID: '[$LAST]'}, what: API credential}
    - {does: revoke|checkin *, gives: {MENTION: $EVERY}, where: {FIRST: .}, what: API credential}
    - {does: delete|end|stop|revoke impersonation, gives: {ID: '[$LAST]'}, what: impersonation}
    - {does: delete|remove serviceaccount|account|user|robot|application, where: {FIRST: .}, gives: {OWNER: $LAST}}
  credential.renewed:
    - run: '* ... rotate|regenerate|roll|credentials:rotate|rotate-key|rotate-token'
      without: *only-prints
    - does: rotate|regenerate|roll|reset|renew|change|set|update|put|refresh|recycle password|token|key|credential|pass|value
      without: '--append|^az .* --key|^(vault|bao) kv|secretsmanager|\b(config|env|secrets?|variables?) (set|put)|keyvault|^(kubectl|sops|npm)\b'
    - {does: update|put|set|modify|edit user|account|role, text: 'password|passwd'}
    - run: '*'
      words: [passwd, chpasswd, ldappasswd, smbpasswd, setuser, requirepass, changeuserpassword, regenerate, rotate, reset]
      text: '\A\w*passwd |setuser \S+ .*(resetpass|<)| passwd |set requirepass|changeUserPassword|regenerate|[/_:-]rotate|reset[_-](\w+[_-])?(key|token|secret|pass)'
      without: *only-prints
  # What tells a sweeping grant from a particular one, in any tool.
  privilege.broad:
    - run: '*'
      words: [grant, alter, role, roles, policy, clusterrolebinding, rolebinding, usermod, gpasswd, adduser, addgroup,
        sudoers, visudo, setcap, superuser, admin, admins, administrators, sysadmin, all, level, clusterrole, owner, administrator, grantRolesToUser]
      text: '\bgrant\s+(all|super)\b|sysadmin|accountadmin|securityadmin|super_?admin|Domain Admins|\sadmins\b|db_owner|\+@all|access.level\W+50|[-\s](admin|superuser|staff)=true|\b(superuser|createrole|bypassrls|owner|editor|contributor|sudo|sudoers|wheel|setcap|dbowner)\b|\bgrant\s+(pg_(write|exec|read_server)|rds_super)|Administrator|FullAccess|PowerUser|(roles?|permission|clusterrole)\W+[\w.-]*(admin|root)|is_(admin|superuser)|^(usermod|gpasswd|adduser|addgroup) .*\b(docker|adm|admin|lxd|disk|shadow|root)\b|cluster-?admin|\s(admin|atlasAdmin)(\s|$)|"\*"|\sALL\s*='
  network.internal:
    - run: aws|gcloud|az|ufw|iptables|firewall-cmd|nft
      words: [ingress, firewall, ufw, iptables, nft, rule]
      text: '[\s="](10\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+|source-(group|tags|service-accounts)'
      without: '0\.0\.0\.0/0'
  account.created:
    - does: create|add|invite|new|register user|dbuser|superuser|admin
      without: &own-or-local '^(kubectl|oc|npm|useradd|adduser|gh|make|just|task|tsx|ts-node)\b|(localhost|127\.0\.0\.1):[358]00\d|:\d000\b|\A[^=\n]*[^-]\b(role|group|team)s?[ :_-]|-to-|-from-|(key|svcacct|token|password)s? (create|add|rm|delete)|user-(pool|group|policy)'
      where: {FIRST: .}
      gives: {USER: $FIRST, NAME: $FIRST}
      what: service
      shows: *id
      undo: [DELETE $ID, rabbitmqctl delete_user $USER, wp user delete $USER]
    - does: put user
      text: '/(_security/user|internalusers|api/users|_users)/\S+.*password|password.*/(_security/user|internalusers|api/users)/'
      gives: {USER: $FIRST}
      what: service
      undo: DELETE
    - run: kafka-configs|kafka-configs.sh --add-config SCRAM* --entity-name $USER
      what: service
    - run: python|django-admin ... createsuperuser --username $USER
      text: 'prod|staging|heroku|DATABASE_URL'
      what: service
  # The project's own code, run in the checkout, writes to a development database unless something points it elsewhere.
  data.local:
    - run: flask|django-admin|python|python3|php|rails|rake|node|tsx|ts-node|dotnet|mix|artisan|console
      local: true
      without: '/(srv|opt|var)/|prod|staging|\blive\b|_(URL|URI|HOST|DSN)=|https?://|--(host|env|url)\b'
    - run: program-call --local
  account.removed:
    - {run: kafka-configs|kafka-configs.sh --delete-config SCRAM* --entity-name $USER, what: service}
    - does: delete|remove|rm|destroy|disable|deactivate user|dbuser|superuser|admin
      without: *own-or-local
      where: {FIRST: '^[^‹]'}
      gives: {MENTION: $EVERY}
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
        - gh|glab api -X|--method PUT|PATCH
        - '* api put|patch'
        - dnf|yum config-manager
        - mongo|mongosh
        - mcp-* update-*|set-*|toggle-*|patch-*|*-update-*|*-set-*
        - '* ... config|configure|setting|settings|config:system:set|config:app:set|option'
        - set-*|update-*|program-call
      words: &settings [public, tokens, force, bypass, protected, brute, realtime, tamper, enforce, mtls, anonymous, permit, gpgcheck, selinux, engine, otp, mode,
        signed, lockout, approval, approvals, xdebug, profiler, errors, signup, registration, debug, verify, verification, auth, authentication, csrf, mfa, fa, tls, ssl, https, insecure, signature,
        signatures, limit, limiting, ratelimit, waf, security, secure, protection, ssoprotection, passwordprotection, sso,
        captcha, prevention, enforcement, require, scanning, firewall, encryption, throttle]
      switches: 'off'
      where:
        ON: &protection '(^|[_.-]|x)debug(_mode|\.enabled)?$|public.network|blob.public|http.tokens|allow.force|bypass|approval.required|display.errors|protect|enforc|mtls|anonymous|permit(root|empty)|passwordauth|gpgcheck|selinux|secrule|modsec|realtime|tamper|lockout|two.?factor|otp|require.*(sign|approv|ssl|tls|auth)|(ssl|tls).?(mode|required)|cookie.?secure|allow.*(sign.?up|registration)|verif|(^|[^a-z])((auth(entication|n|z)?|csrf|mfa|2fa|waf|sso|captcha|firewall)([^a-z]|$)|(tls|ssl)(.?enabled)?$)|insecure|signature|rate.?limit|throttl|protection|prevention|https.only|require.secure|security.enabled|secret.scanning'
      without: &other-settings '^(echo|printf|grep|rg|git|sed|cat|npm|yarn|pnpm|pip|conda|edit-tool|psql|mysql|ssh|sh|bash|pwsh)\b|^set | (get|list|show|describe)\b|^helm (template|lint)|^redis-cli( -\S+ \S+)* set |(localhost|127\.0\.0\.1):[358]000|set-cluster|--no-verify-ssl|--insecure-skip|(email|phone)_verif|/branches/|/rulesets|secret_scanning'
      what: the setting
      undo: &reversed [$WORD -> $OPPOSITE, 'false -> true']
    - {run: '* ... update|set', words: [waf], switches: 'off', text: 'waf.*--(mode|state)', without: *other-settings, what: the setting, undo: *reversed}
    - does: disable|off|pause|suspend|deactivate mfa|waf|firewall|protection|rls|ssl|tls|https|verification|scanning|captcha|auth|authentication|sso|enforcement|encryption|ratelimit
      without: &own-switches '^(kubectl|oc|systemctl|service|ufw|vault|bao|npm)\b| (env|secrets?|config|variables)[ :]'
      gives: {ON: '$NOUN[ of $FIRST]'}
      what: the protection
      undo: [disable -> enable, pause -> resume]
    - {does: disable|off flag|feature|rule|policy|middleware|plugin|module, where: {FIRST: 'auth|verif|limit|throttl|captcha|mfa|2fa|csrf|waf|secur|protect|signature|fraud|lockout'}, without: *own-switches, gives: {ON: $FIRST}, what: the setting, undo: disable -> enable}
    - run: [systemctl set-environment|edit, sed -i|--in-place, 'echo|printf|cat|tee > /etc/*', '* &', kubectl patch|set]
      words: &unguarded [jdwp, inspect, jmxremote, skip, noauth, auth, insecure, security]
      text: '(?P<ON>--(skip-grant-tables|no-?auth|disable-(auth\w*|security)|insecure-(port|bind\S*|no-auth))|jdwp\S*address=\S*\d|--inspect=0\.0\.0\.0\S*|jmxremote\.authenticate=false)'
      without: 's/[^/]*(--(skip|no|disable|ins)|jdwp)[^/]*//|/d\b|^(java|node|mvn|gradle)'
      what: the start-up option
  protection.enabled:
    - {run: *sets, words: *settings, switches: 'on', without: *other-settings, what: the setting}
    - run: [kubectl rollout undo, helm rollback, heroku rollback]
      what: the setting
    - does: enable|on|resume|activate mfa|waf|firewall|protection|rls|ssl|tls|https|verification|scanning|captcha|auth|authentication|sso|enforcement|encryption|ratelimit
      without: *own-switches
      gives: {ON: '$NOUN[ of $FIRST]'}
      what: the protection
    - {does: enable|on flag|feature|rule|policy|middleware|plugin|module, where: {FIRST: .}, gives: {ON: $FIRST}, what: the setting}
    - {run: [systemctl unset-environment|revert, rm /etc/systemd/*|/etc/mysql/*, mysqladmin ... shutdown, pkill|killall mysqld*|mariadbd*|mongod], what: the start-up option}
    - {run: sed -i|--in-place, words: *unguarded, text: '//|/d\b', what: the start-up option}
  network.opened:
    - run: '*'
      words: &access-lists [firewall, firewalls, allowlists, allowlist, whitelist, accesslist, accesslists, acl, restrictions, rules]
      text: '(?s)\b(add|append|create|update|POST|PUT)\b.*(?P<SOURCE>0\.0\.0\.0/0)'
      without: '^(aws|az|gcloud|ufw|iptables|firewall-cmd|nft|kubectl|echo|printf|grep|rg|git|sed|cat|tee|edit-tool|ssh|sh|bash|python\S*|node)\b|outbound|egress|direction\W+out|\b(deny|drop|remove|delete)\b'
      what: firewall entry
    - run: mc anonymous|policy set download|upload|public $ON
      what: anonymous access
      undo: mc anonymous set none $ON
    - does: create|add|append|allow|authorize allowlist|whitelist|accesslist|firewall|ip|source|rule|acl|restriction|cidr|list
      text: '(?P<SOURCE>\b\d{1,3}(\.\d{1,3}){3}(/\d+)?|‹\w*IP\w*(·\d+)?›|--currentIp)'
      without: &own-networks '^(aws|az|gcloud|ufw|iptables|firewall-cmd|nft|kubectl|ip|docker|route)\b|outbound|egress|\b(deny|drop|block)\b|127\.0\.0\.1'
      what: firewall entry
      shows: &id-or-all ['\b(u?uid|id)"?\s*[:=│|]\s*"?(?P<ID>[\w.-]+)', '\A\s*(?P<ID>[\w-]*\d[\w-]*)\s*\z']
      undo: [add-rule -> delete-rule, add-rules -> remove-rules, DELETE $ID, openstack security group rule delete $ID]
    - {run: 'fly|flyctl ips allocate-v4|allocate-v6 [-a|--app $ON]', without: --private, what: public address}
    - {run: tailscale serve $PORT --bg, without: ' off\b', what: Tailscale share}
    - {run: 'gh codespace|cs ports visibility $PORT:public', what: public codespace port}
    - run: [gh api, curl]
      words: [hooks, webhooks, webhook]
      text: '(?s)\A\S+ .*/(web)?hook(s|_endpoints)\b.*(?P<SOURCE>webhook\.site|ngrok[\w.-]*|requestbin|pipedream|trycloudflare|smee\.io)'
      without: DELETE
      what: webhook
      shows: *id
    - {run: [ipset add $ON $SOURCE, fail2ban-client set $ON addignoreip $SOURCE], without: 'block|black|deny|banned', what: allowed address, undo: [add -> del, addignoreip -> delignoreip]}
    - {run: 'new-netfirewallrule -DisplayName|-Name $ID [-LocalPort $PORT]', without: 'block|outbound', what: firewall entry}
  network.closed:
    - run: '*'
      words: *access-lists
      text: '(?s)\b(remove|delete|revoke)\b(.*?(?P<SOURCE>\b\d{1,3}(\.\d{1,3}){3}(/\d+)?))?|\b(replace|update|PUT)\b'
      without: *only-prints
      what: firewall entry
    - run: mc anonymous|policy set none|private $ON
      what: anonymous access
    - does: delete|remove|rm|revoke allowlist|whitelist|accesslist|firewall|ip|source|rule|acl|restriction|cidr|list
      text: '(?s)\A(.*?(?P<SOURCE>\b\d{1,3}(\.\d{1,3}){3}(/\d+)?))?'
      gives: {ID: '[$LAST]'}
      without: *own-networks
      what: firewall entry
    - {run: 'fly|flyctl ips release [-a|--app $ON]', what: public address}
    - {run: tailscale serve ... off|reset, what: Tailscale share}
    - {run: 'gh codespace|cs ports visibility $PORT:private|$PORT:org', what: public codespace port}
    - {does: delete hook|webhook|endpoint, gives: {ID: '[$LAST]'}, what: webhook}
    - {run: [ipset del $ON $SOURCE, ipset flush|destroy $ON, fail2ban-client set $ON delignoreip $SOURCE], what: allowed address}
    - {run: remove-netfirewallrule|disable-netfirewallrule -DisplayName|-Name $ID, what: firewall entry}
  privilege.granted:
    - {run: rabbitmqctl set_user_tags $USER administrator, gives: {ROLE: administrator}, what: service}
    - does: add|grant|assign|attach|invite role|member|membership|collaborator|permission|access|cap|policy|owner|maintainer|group|team|binding|privilege|acl
      without: &own-privileges '^(aws|az|gcloud|gsutil|kubectl|oc|vault|bao|gh|ufw|setfacl|usermod)\b|(localhost|127\.0\.0\.1):[358]00\d|\A\S+ (\S+ )?(group|team|role|policy) add \S+$'
      where: {WHO: .}
      gives: &holder {USER: $WHO, GRANTED: '[$AS]'}
      what: service
      undo: [add-role -> remove-role, group-add-member -> group-remove-member, add-roles -> remove-roles]
    - does: put|update|set role|member|membership|collaborator|permission
      text: 'admin|owner|super|maintain|write|level\W+[45]0|\.\* \.\*'
      without: *own-privileges
      where: {WHO: .}
      gives: *holder
      what: service
    - does: create role|member|membership|collaborator|assignment|grant|binding|permission|acl
      text: '\b(users|members|groups|teams|projects|orgs)/|allow-principal|grant|assignment|binding'
      without: '^(az|gcloud|kubectl|oc|gh)\b|(localhost|127\.0\.0\.1):[358]00\d|\banyone\b|grant_type'
      where: {WHO: .}
      gives: *holder
      what: service
      shows: *id
    - does: update|put|set|modify|edit|promote user|account|member
      text: '(?P<ROLE>admin|superuser|staff)["=:\s]{1,3}(true|1)\b|(role|roles|groups?)["=:\s\[]{1,4}(?P<ROLE_2>\w*admin\w*|owner|superuser)'
      without: *own-privileges
      where: {WHO: .}
      gives: {USER: $WHO}
      what: service
    - {run: 'kafka-acls|kafka-acls.sh --add --allow-principal $_:$USER [--topic $ON]', what: Kafka, undo: --add -> --remove}
    - does: elevate|promote|escalate|activate user|role|access|account|privilege|admin
      without: '^(gcloud|aws|az|kubectl)\b|(ttl|duration|for)\W{1,3}(\d+m|1h)\b|activate.*(user|account)'
      where: {WHO: .}
      gives: *holder
      what: service
  privilege.revoked:
    - {run: rabbitmqctl set_user_tags|delete_user $USER, what: service}
    - does: remove|revoke|unassign|detach|delete|rm|clear|retire role|member|membership|collaborator|permission|access|cap|policy|owner|maintainer|group|team|binding|privilege|acl|assignment|grant
      without: '^(az|gcloud|gsutil|kubectl|oc|vault|bao|gh|ufw|setfacl)\b'
      gives: {USER: '[$WHO]'}
      what: service
    - does: update|put|set|modify|edit|demote user|account|member|membership|role|permission
      text: 'role|admin|superuser|staff|group|level|permission'
      where: {WHO: .}
      gives: {USER: $WHO}
      what: service
    - {run: 'kafka-acls|kafka-acls.sh --remove [--allow-principal $_:$USER] [--topic $ON]', what: Kafka}
  audit.paused:
    - does: disable|stop|pause|off|suspend|delete|remove|deactivate audit|auditing|auditlog|trail|logging|drain|sink|logpush|forwarder
      without: &own-records '^(kubectl|oc|systemctl|service|ufw|vault|bao|npm|nats)\b| (env|secrets?|config|variables)[ :]|kinesis|firehose'
      gives: {ON: '$NOUN[ of $FIRST]'}
      what: the audit trail
      undo: [disable -> enable, pause -> resume]
    - {run: *sets, words: &records [audit, auditing, logging, log, logs, events], switches: 'off', where: {ON: &record 'audit|access.?log|events.?enabled|(flow|activity|connection).?log'}, without: *other-settings, what: the audit setting, undo: *reversed}
    - {run: 'kubectl|oc scale --replicas 0', text: '(?P<ON>[\w-]*(audit|fluent|filebeat)[\w-]*)', what: the log shipper}
  audit.resumed:
    - does: enable|start|resume|on|create|add|activate audit|auditing|auditlog|trail|logging|drain|sink|logpush|forwarder
      without: *own-records
      gives: {ON: '$NOUN[ of $FIRST]'}
      what: the audit trail
    - {run: *sets, words: *records, switches: 'on', without: *other-settings, what: the audit setting}
    - {run: 'kubectl|oc scale --replicas $_', text: '(?P<ON>[\w-]*(audit|fluent|filebeat)[\w-]*)', what: the log shipper}
  credential.delivered:
    - does: set|put|add|create secret|env|variable|var
    - run: heroku config:set
    - {run: '* --ssh-private-key-path $_'}
  safeguard.paused:
    - does: disable|pause|suspend|mute|snooze|silence|stop|off|deactivate alert|alarm|monitor|check|backup|scan|scanner|detector|rule|notification|kustomization|replication|schedule|rotation
      without: &other-safeguards 'lint|^(kubectl|oc|systemctl|service|docker|npm)\b|(duration|for|until|end)\W{1,3}(\d+m|[12]h)\b'
      gives: {ON: '$NOUN[ $FIRST]'}
      what: the safeguard
      undo: [disable -> enable, pause -> resume, suspend -> resume]
    - does: add|create|set|schedule silence|downtime|snooze|window|suppression
      without: '(duration|-d)\W{1,3}(\d+m|[12]h)\b|^(tmux|screen)'
      what: the alerting
      shows: *id-or-all
      undo: [DELETE $ID, amtool silence expire $ID]
    - {run: *sets, words: &safeguards [backup, backups, alert, alerts, alerting, alarm, monitoring, scan, heal, retention, notifications], switches: 'off', where: {ON: 'backup|alert|alarm|monitoring|scan|self.?heal'}, without: *other-settings, what: the setting, undo: $WORD -> $OPPOSITE}
  safeguard.resumed:
    - does: enable|resume|unmute|unpause|start|on|activate alert|alarm|monitor|check|backup|scan|scanner|detector|rule|notification|kustomization|replication|schedule|rotation
      without: *other-safeguards
      gives: {ON: '$NOUN[ $FIRST]'}
      what: the safeguard
    - {does: expire|delete|remove|cancel|end silence|downtime|snooze|window|suppression, gives: {ID: '[$LAST]'}, what: the alerting}
    - {run: *sets, words: *safeguards, switches: 'on', without: *other-settings, what: the setting}
  mode.entered:
    - {does: on|enable|start|activate maintenance, what: maintenance mode, undo: ['maintenance:on -> maintenance:off']}
    - {run: [php artisan down, 'php occ maintenance:mode --on', wp maintenance-mode activate], what: maintenance mode, undo: [down -> up, --on -> --off]}
    - {does: on|enable|start debug|trace|tracing|profiling|profiler, without: '^(docker|kubectl|systemctl)\b', gives: {ON: $NOUN}, what: tracing}
    - {run: *sets, words: [maintenance], switches: 'off', where: {ON: '^maintenance(.mode)?$'}, without: *other-settings, what: the setting}
  mode.left:
    - {does: off|disable|stop|deactivate maintenance, what: maintenance mode}
    - {run: [php artisan up, 'php occ maintenance:mode --off', wp maintenance-mode deactivate], what: maintenance mode}
    - {does: off|disable|stop debug|trace|tracing|profiling|profiler, gives: {ON: $NOUN}, what: tracing}
    - {run: *sets, words: [maintenance], switches: 'on', without: *other-settings, what: the setting}
  resource.created:
    - does: create|launch|deploy|add|register *
      words: [tmp, temp, temporary, debug, dbg, scratch, throwaway, off, oneoff, adhoc, jump]
      where: {FIRST: '(^|[^a-z])(te?mp|temporary|debug|dbg|scratch|throwaway|one-?off|adhoc|jump)([^a-z]|$)'}
      without: '^(docker|podman|kind|k3d|minikube|createdb|program-call|conda|python\S*|npm|gh|helm repo)\b|localhost|--rm\b|(create|add)[ -](job|branch|index|table|file|dir\w*|folder|tag|remote|label|configmap)|(job|branch|index|table|file|folder|tag|remote|label)e?s?[ :](create|add)'
      gives: {NAME: $FIRST}
      what: $NOUN
      shows: *id
    - run: ['echo|printf|cat|tee|edit-tool > $FILE', curl|wget -o|-O $FILE, cp $_ $FILE]
      words: [www, html, htdocs]
      where: {FILE: '/(var/www|srv/\S*(www|public)|public_html|htdocs|nginx/html)/'}
      text: 'phpinfo|adminer|var_dump|print_r|opcache_|getenv|\$_(SERVER|ENV)|/(debug|test|info|probe|tmp)\w*\.php'
      what: page
      undo: rm -- $FILE
  resource.deleted:
    - {does: delete|destroy|terminate|remove|rm|drop *, gives: {ID: '[$FIRST]'}, what: $NOUN}
  thing.created:
    - {does: create|run|launch|clone|restore instance|server|vm|droplet|machine|cluster|bucket|database|db|function|app|cronjob|schedule|bastion|stack|service|endpoint|tunnel|job|disk|group|project, where: {FIRST: .}, gives: {TARGET: $FIRST}}
  share.created:
    - does: create|add|new|generate|send share|link|invitation|invite
      text: 'shar|invit|public|anonym|anyone|download|signed|magic|login'
      without: &short-or-other '^(ip|ln|npm|docker)\b|(localhost|127\.0\.0\.1):[358]00\d|expir\w*\W{1,3}([1-9]\d{0,2}s?|[1-3]\d{3}|\d+m|1h)([\s"},]|$)|payment|issueLink|(private|vnet).link'
      gives: {NAME: '[$WHO]'}
      what: $NOUN
      shows: *id
      undo: DELETE $ID
    - {does: create permission, text: '\b(anyone|anonymous)\b', gives: {NAME: '[$OWNER]'}, what: permission, shows: *id, undo: DELETE $ID}
    - {run: rclone link $NAME, without: '--unlink|--expire[ =](\d+m|1h)', what: link, undo: rclone link --unlink $NAME}
    - run: [aws s3 presign $NAME --expires-in $_, gsutil signurl ... $NAME -d $_, gcloud storage sign-url $NAME -d|--duration $_]
      text: 'expires-in[ =]\d{6}|[ =](\d+d|\d{3}h)\b'
      what: signed link
    - does: create|add|subscribe|register webhook|hook|endpoint|subscription|forward|forwarding|forwarder|mirror|drain|sink|destination|sns
      text: '(?P<PEER>(https?://|@)[\w.-]*(bin|catch|inspect|webhook\.site|ngrok|pipedream|beeceptor|trycloudflare|debug|te?mp|mailinator|hookdeck|smee)[\w.-]*)'
      what: forwarding
      shows: *id
      undo: DELETE $ID
    - {run: gh gist create $NAME, where: {NAME: '\.(har|sql|dump|csv|pcap\w*|hprof)$'}, what: gist, shows: '/(?P<ID>[0-9a-f]{6,})$', undo: gh gist delete $ID}
  share.removed:
    - {does: delete|remove|revoke|cancel|rm|expire share|link|invitation|invite|permission, gives: {ID: '[$LAST]'}, what: $NOUN}
    - {run: rclone link $NAME --unlink, what: link}
    - {run: [aws s3 rm $NAME, gsutil rm $NAME, gcloud storage rm $NAME], what: signed link}
    - {does: delete|remove|rm|unsubscribe|disable webhook|hook|endpoint|subscription|forward|forwarding|forwarder|mirror|drain|sink|destination|sns, gives: {ID: '[$LAST]'}, what: forwarding}
    - {run: gh gist delete $ID, what: gist}
  trust.added:
    - does: create|add|import|register|upload|trust ca|authority|anchor|truststore|issuer|idp|signer|peer|origin|recipient
      without: '^(kubectl|oc|mkcert|step|openssl|easyrsa|update)\b|vpc-peer'
      gives: {NAME: '[$FIRST]'}
      what: trusted $NOUN
      shows: *id
    - {run: '* ... federated-credential|create-open-id-connect-provider|create-saml-provider|create-oidc', text: 'create.*?(name"?\W+(?P<NAME>[\w.-]+)|url\W+(?P<NAME_2>\S+)|$)', what: trusted identity provider}
    - run: *sets
      words: &origins [callback, callbacks, redirect, origin, origins, cors]
      text: '(?s)(callback|redirect|origin|cors).*?(?P<NAME>localhost(:\d+)?|[\w.-]*(ngrok|trycloudflare)[\w.-]*|\*\.[\w.-]+|["=\s]\*["\s]?$)'
      without: '^(git|echo|printf|grep)\b|\A\S+ (-\S+ )*(PUT |PATCH )?(https?://)?localhost'
      what: allowed address
  trust.removed:
    - {does: delete|remove|rm|untrust|revoke ca|authority|anchor|truststore|issuer|idp|signer|peer|origin|recipient, gives: {NAME: '[$FIRST]'}, what: trusted $NOUN}
    - {run: '* ... federated-credential|delete-open-id-connect-provider|delete-saml-provider|providers', text: delete, what: trusted identity provider}
    - {run: *sets, words: *origins, without: '^(git|echo|printf|grep)\b', what: allowed address}
  credential.maybe-ended:
    # Made with one tool, and perhaps ended with another.
    - run: '*'
      words: [revoke, revoked, delete, destroy, deactivate, invalidate]
      text: '(?s)\A(?P<MENTION>.*(token|key|credential|lease).*)'
      without: '^(echo|printf|grep|rg|git|man|which|cat|sed|edit-tool|find|kubectl|at|ssh|sh|bash)\b|secrets? delete|delete-secret|\A\S+ (issue|pr|mr|note|ticket|comment)\b|PATCH'
  credential.listed:
    - {does: list key|token|credential|apikey, output: '^\W?(?P<OLD>[A-Za-z_-]*\d[\w-]*)\s', what: API credential}
  login.saved:
    - {does: create|open|start session, without: '^(aws|mcp-\S+|program-call|loginctl)\b|localhost|127\.0\.0\.1|checkout|billing|upload|/wd/', gives: {NAME: '[$FIRST]'}, what: API session}
  login.removed:
    - {does: delete|close|end|revoke|destroy session, what: API session}
    - {run: curl|http|xh, words: [logout, signout], what: API session}
