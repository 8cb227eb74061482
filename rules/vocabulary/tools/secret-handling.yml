# Commands that print a secret or are given one. No rule opens on these facts: they say what to redact.
#   secret.printed   every value in the output is a secret
#   secret.listed    the output has secrets among ordinary settings, so a value has to look like one
#   secret.seen      the capture SECRET is one
anywhere: true
facts:
  secret.printed:
    # Secret managers and clouds
    - run:
        - aws secretsmanager get-secret-value|batch-get-secret-value|get-random-password
        - aws ssm get-parameter|get-parameters|get-parameters-by-path --with-decryption
        - aws kms decrypt|generate-data-key
        - aws ecr|ecr-public|codeartifact|rds|ec2 get-login-password|get-authorization-token|generate-db-auth-token|get-password-data
        - aws configure get *secret*|*token*
        - gcloud secrets versions access
        - gcloud auth print-access-token|print-identity-token
        - az keyvault secret show
        - az account get-access-token
        - vault|bao kv get
        - vault|bao unwrap|print
        - vault|bao read secret/*|kv/*
        - op read
        - op item get --fields|--field|--reveal
        - pass|gopass show
        - bw get password|totp|notes
        - lpass show
        - doppler|infisical secrets get
        - chamber|credstash read|get
        - security find-generic-password|find-internet-password
        - secret-tool lookup
        - keyring get
        - oc extract secret/*
        - sops --extract
        - ansible-vault view
        - gh|doctl|fly|flyctl|glab auth token
        - argocd admin initial-password
        - heroku auth:token
        - kubectl create token
        - oc whoami -t
    - run: kubectl|oc get secret|secrets|secret/*|secrets/*|secret,*|secrets,* -o|--output $FORM
      where: {FORM: 'json|yaml|template'}
      without: '\.metadata|\bkeys\b'
    # Something that is called a secret
    - run: [terraform|tofu output $NAME, pulumi config get $NAME, pulumi stack output $NAME, heroku config:get $NAME, printenv $NAME]
      where: {NAME: 'pass|pwd|secret|token|credential|(^|_)key$|admin$'}
    - run: cat|head|tail|less|more|bat|base64|strings $FILE...
      words: [secret, secrets, password, passwd, passphrase, pass, token, key, apikey, pw, initialadminpassword]
      where: {FILE: '((^|/)\.?secrets/[\w/-]+|(password|passphrase|[._-]pass|[._-]pw|secret|token|api[_-]?key)|master\.key)(\.txt)?$'}
    # Generators
    - run: [openssl rand, pwgen, apg, diceware, xkcdpass, mkpasswd, wg genkey|genpsk, rails|rake secret, mix phx.gen.secret]
    - run: python|node|ruby|php
      words: [secrets, randombytes, securerandom, urandom, generate, random]
      text: '(print|log|puts|echo).*(secrets\.token_|randomBytes|SecureRandom|urandom|generate_key|random_secret_key|random_bytes)'
    - run: head|tr|dd|od|xxd
      words: [urandom]
  secret.listed:
    - run:
        - sops|gpg|age -d|--decrypt
        - sops decrypt
        - rails credentials:show
        - vault|bao read|write|login
        - op item get
        - bw get|list
        - doppler|infisical secrets|export
        - heroku config|config:get
        - railway variables
        - netlify env:list|env:get
        - aws ssm get-parameter|get-parameters|get-parameters-by-path
        - aws lambda get-function|get-function-configuration
        - az ... keys|credential|appsettings|connection-string list|show
        - terraform|tofu output -raw|-json
        - pulumi --show-secrets
        - helm get values
        - kubectl|oc config view --raw
        - docker compose config
        - dotnet user-secrets list
        - printenv
        - git show *.env|*.env.*
      without: '^az ad \w+ credential list'  # it gives only ids
    - run: cat|head|tail|less|more|bat|grep|rg|sed|awk|jq|yq $FILE...
      words: [env, envrc, environ, secret, secrets, credentials, netrc, npmrc, pypirc, cnf, tfvars, cfg, vars, pgpass, docker, kube]
      where:
        FILE: '(\.env(\.\w+)*|\.envrc|/environ|(secrets?|credentials)\.(ya?ml|json|toml|ini|txt)|/credentials|\.(netrc|npmrc|pypirc|my\.cnf|s3cfg|tfvars|dev\.vars)|\.docker/config\.json|\.kube/config)$'
      without: '\.env\.(example|sample|template)'
  secret.seen:
    # Files of fields
    - {run: '*', words: [pgpass], output: '^([^:\s]+\s+)?([^:\s]*:){4}(?P<SECRET>\S+)\s*$'}
    - {run: '*', words: [shadow, htpasswd], output: ':(?P<SECRET>(\$\w+\$|\{SHA\})[^:\s]+)'}
    - {run: '*', words: [netrc], output: '\bpassword\s+(?P<SECRET>\S+)'}
    # Arguments
    - run:
        - aws secretsmanager --secret-string $SECRET
        - aws ssm put-parameter --type SecureString --value $SECRET
        - az keyvault secret set --value $SECRET
        - pulumi config set $_ $SECRET --secret
        - dotnet user-secrets set $_ $SECRET
        - security add-generic-password|add-internet-password -w $SECRET
        - rabbitmqctl add_user|change_password $_ $SECRET
        - mc alias set $_ $_ $_ $SECRET
        - mosquitto_pub|mosquitto_sub -P $SECRET
        - mysqladmin password $SECRET
        - ngrok ... add-authtoken|authtoken $SECRET
        - gpg --passphrase $SECRET
        - net user $_ $SECRET /add
        - 7z|7za|rar|unrar -p $SECRET
    - run: [vault|bao kv put|patch, kubectl|oc create secret, fly|flyctl|supabase|doppler|infisical secrets set]
      text: '\s(--from-literal[= ])?(?P<NAME>\w[\w.-]*)=(?P<SECRET>\S+)'
      where: {NAME: '(^|[^e]|[^m]e)$', SECRET: '[\d!#%&*+_-]'}
    - run: [gcloud secrets create|versions, docker|podman secret create, gh secret set, wrangler secret put, vercel env add, pass insert]
      text: '\A.*\n(?P<SECRET>\S+)\s*\z'
    - {run: smbclient|rpcclient, text: '(-U|--user)[= ]?[^\s%]+%(?P<SECRET>\S+)'}
