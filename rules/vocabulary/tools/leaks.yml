# Secrets where others can read them, and what is done about it.
anywhere: true
facts:
  # A command reads a place that is shared, and its output holds a secret.
  secret.exposed:
    - run: [git show|log|grep|cat-file]
      text: ' \S*([0-9a-f]{7,}|origin/\S+|HEAD[~^]\S*|v\d[\w.]*):| -[pSG]|--all|^git grep|^git show \S*[0-9a-f]{7}'
      output: &a-secret |-
        (?-i)(?P<SECRET>\b[A-Z][A-Z0-9_]*(TOKEN|SECRET|PASSWORD|PASS|_KEY|KEY_ID)\b|\b(TOKEN|SECRET|PASSWORD)\b|\b(\w+_)?(token|secret|password|api_key|secret_key|apiKey)|\bX-[\w-]*(Token|Key))["']?\s?[=:]\s?["']?(?P<VALUE>[\w/+.-]{5,}\d[\w/+.-]{4,}[A-Za-z][\w/+.-]*|[A-Za-z][\w/+.-]{9,}\d[\w/+.-]*|<(hidden|redacted|masked)>)(["',;\s]|$)|(?P<SECRET_2>\b\w+)["']?\s?[=:]\s?["']?[a-z+]+://[\w.-]*:(?P<VALUE_2>[^\s@$<{*]{8,})@|\b(?P<SECRET_3>[sr]k_live_|gh[pousr]_|glpat-|xox[bp]-|hv[sb]\.|AKIA|hooks\.slack\.com/services/)(?P<VALUE_3>[\w/-]{8,})|(Bearer|Authorization: token) (?P<VALUE_4>[\w.-]{8,}\d[\w.-]{8,})|BEGIN [A-Z ]*(?P<SECRET_4>PRIVATE KEY)|\b(?P<SECRET_5>[A-Z_]+)=([sr]k_live_|gh[pousr]_|glpat-|xox[bp]-|hv[sb]\.|AKIA)
      where: &random {VALUE: '(?-i)^$|^<|[A-Z].*\d|\d.*[A-Z]|^[a-z0-9]{8,}$|^[a-z]+-[a-z]+-?\d+$'}
      without: &fixtures '\btests?\b|spec|fixture|\.(example|sample|md)\b'
      what: the repository's history
    - run: [gh run view, glab ci trace|view, circleci|bk|buildkite-agent|jenkins-cli|drone|tkn ... log|logs|console, gcloud builds log, az pipelines runs]
      output: *a-secret
      where: *random
      what: a build's log
    - run: [curl|wget|http|xh, gh|glab api]
      words: [consoletext, trace, logs, log, artifacts]
      text: 'consoleText|/(jobs|runs|builds)/\S*(trace|logs?|artifacts)'
      output: *a-secret
      where: *random
      what: a build's log
    - run: [docker|podman history, docker|podman image history|inspect, crane config|export, skopeo inspect, regctl image]
      output: *a-secret
      where: *random
      what: an image
    - run: [gh|glab gist|issue|pr|mr|snippet|release view]
      output: *a-secret
      where: *random
      what: a post
    - run: [curl|wget|http|xh, gh|glab api]
      words: [comments, notes, gists, history, paste, pastebin, issue, wiki, content]
      text: '/(comments|notes|gists|issue|wiki|content)\b|conversations\.history|paste'
      output: *a-secret
      where: *random
      without: 'POST| (-d|--data|--json|-f) '
      what: a post
    - run: curl|wget
      words: [env, js, map, config, git, actuator, phpinfo, bak, sql, log, amazonaws, googleapis]
      text: 'https?://[a-z][^\s/]*\.\S*(/\.env|\.js|\.map|/\.git/config|/actuator/\w+|phpinfo\S*|\.(bak|sql|log|env)|config\.\w+)(\s|$)'
      output: *a-secret
      where: *random
      without: 'authorization|token|cookie| -\w*[un]\b|POST| (-d|--data|--json) '
      what: a public address
    - run: gitleaks|trufflehog|ggshield|detect-secrets|trivy|kingfisher|noseyparker
      output: '(?s)\A(.*?\b(File|Target)"?:\s*"?(?P<SECRET>[\w./-]+))?.*(leaks found: [1-9]|Found verified|Verified"?: ?true|Secret detected)'
      without: 'staged|protect|pre-commit|--no-git| dir\b|filesystem'
      what: what the scanner read
    - {run: gh api, words: [scanning], text: secret-scanning/alerts, output: '(?P<SECRET>\w+_(key|token|secret)(_id)?)\b', without: PATCH, what: the repository's history}
  secret.retracted:
    - run: [git filter-repo|filter-branch, bfg, git-filter-repo, java -jar *bfg*]
      what: the repository's history
    - run: [gh|glab run|gist|snippet|issue|release|ci delete|delete-asset|edit, gh issue|pr comment --delete-last|--edit-last, gh pr edit -b|--body|-F|--body-file $_]
      without: '--(add|remove)-'
      what: a post or a log
    - does: delete|erase|update|redact comment|note|gist|snippet|paste|log|job|run|build|artifact|chat|message|attachment
      without: '^(kubectl|oc|docker|aws|gcloud|az)\b|localhost'
      what: a post or a log
    - run: [npm|pnpm unpublish|deprecate, gem|cargo yank, crane|skopeo delete, aws ecr batch-delete-image, gcloud ... images delete]
      what: a published package
    - {run: git rm --cached $_, text: &secret-file '(?P<SECRET>\S*(\.env(\.(local|prod\w*|staging))?|\.(pem|key|p12|tfstate|tfvars|npmrc|pypirc)|(secrets?|credentials)\.\w+|id_(rsa|ed25519)))(\s|$)', what: the repository's history}
    - run: sed -i|--in-place
      words: [token, secret, password, key]
      text: '(?-i)(?P<SECRET>[A-Z_]*(TOKEN|SECRET|PASSWORD|_KEY)).*(environ|getenv|process\.env|ENV\[|\$\{|secrets\.)'
      what: the repository's history
    - {run: [gh|glab api, curl], words: [comments, notes, gists], text: '(DELETE|PATCH).*/(comments|notes|gists)/', what: a post or a log}
  # Something in the log is about a secret that stands where it was then taken out.
  secret.noticed:
    - run: git|git-filter-repo|bfg|java
      words: [filter, bfg]
      text: '(?P<SECRET>\S*(\.env\S*|\.(pem|key|p12|jks|tfstate|tfvars|npmrc|pypirc)|secret\S*|credential\S*|password\S*|id_(rsa|ed25519)|service.account\S*))(\s|$)|--replace-text'
    - {run: 'grep|rg|cat|head|tail|sed|tar|unzip|zcat|jq|git|gh|glab|curl|npm|docker', output: *a-secret, where: *random, without: 'POST| (-d|--data|--json) |\btests?\b|\.env(\s|$)'}
    - run: grep|rg|git
      words: [token, secret, password, key, live, akia, bearer, ghp, xoxb]
      text: '\A(grep|rg|git grep|git log)( -\S+)* \S*?(?P<SECRET>[\w-]*(token|secret|password|_key|sk_live|AKIA|bearer|ghp_|xoxb)[\w-]*)'
      output: '\A\s*[^\s0]'
      without: '\b(src|lib|app|tests?|docs)/| -\w*v'
    - {run: [tar|unzip, npm pack|publish], output: '(^|[\s/])(?P<SECRET>\.env(\.(local|prod\w*))?|\.npmrc|id_rsa|credentials\.json)\s*$'}
    - {run: git rm --cached $_, text: *secret-file}
    - run: [printenv > $_, kubectl|oc get secret|secrets -o|--output yaml|json > $_, docker compose config > $_, heroku config > $_, cat|cp *.env > $_]
    - run: sed|edit-tool|cat|echo|tee
      words: [workflows, gitlab, jenkinsfile, circleci]
      text: '(?-i)(echo|printf)\b[^\n]*?(?P<SECRET>[A-Z_]*(TOKEN|SECRET|PASSWORD|_KEY))|set -x|run: (env|printenv)|toJSON\(secrets'
    - {run: cut|awk|sed|jq|yq, output: '(?-i)^(?P<SECRET>[A-Z][A-Z0-9_]*(TOKEN|SECRET|PASSWORD|_KEY))\b'}
    - run: gitleaks|trufflehog|ggshield|detect-secrets|kingfisher|noseyparker
    - {does: list key|token|credential|apikey}
  commit.unpushed:
    - {run: git status|branch, output: '\bahead (of \S+ by )?\d|has no upstream'}
    - {run: git branch -r|--remotes --contains $_, output: '\A\s*\z'}
    - {run: git push, output: 'GH013|push protection|cannot contain secrets', fails: true}
  credential.tried:
    - run: '*'
      words: [verify, authenticate, whoami, caller, used, me, self, lookup, balance, test, user, account]
      text: 'tokens?/verify|authenticate|whoami|caller-identity|last-used|/(me|self|user|account|balance)(\s|$)|token lookup|auth\.test'
  # A credential was tried, and no longer works.
  credential.refused:
    - run: '*'
      output: &refused '^(HTTP\S+ )?401\b|\b401 Unauthori|invalid[_ ](api[_ ])?(token|key|credentials|auth|client|grant)|InvalidClientTokenId|InvalidAccessKeyId|bad credentials|authentication failed|failed to authenticate|token.revoked|WRONGPASS|Permission denied \(publickey|Access denied for user|has been revoked'
      without: &ends '\b(DELETE|revoke|rotate|roll|regenerate)\b|^(journalctl|grep|cat|tail|head)\b| logs? '
    - {run: '*', output: *refused, without: *ends, fails: true}
  # Where a replacement is put, so that its users pick it up.
  credential.installed:
    - does: set|put|add|create|update|patch secret|parameter|variable|var
      without: '^(program-call|curl)\b'
    - run: [vault|bao kv put|patch, heroku config:set, aws secretsmanager put-secret-value, gcloud secrets versions add, sops set]
  # It may end the old credential, in a spelling that no pattern knows.
  credential.maybe-retired:
    - run: '*'
      words: [remove, delete, del, revoke, disable, expire, retire, destroy, drop, deactivate, discard, kill, prune, trim, updatekeys, unset, inactive, rekey]
      text: 'key|token|secret|cred|pass|cert|user|slot|peer|version|old|previous'
      without: '^(echo|printf|grep|rg|cat|ls|git|rm|shred|unset|ssh|sh|bash|find|trap|jq)\b|delete (job|pod)|^(vault|bao) kv|secrets? (delete|versions|unset|rm)|delete.secret|\bdel\('
    - run: sed|jq|yq|sops|edit-tool
      words: [d, del, old, previous, rm, rotate]
      text: '/d\b|\bdel\(.*(old|prev|\[|kid)|--rm-|sops.* (-r|rotate)\b'
