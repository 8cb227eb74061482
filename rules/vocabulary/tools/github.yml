# `gh api` is in http.yml, with the other HTTP clients.
anywhere: true
options:
  gh: -R --repo -s --source -r --remote -d --description -t --title -X --method -f -F --field --raw-field -H -q --jq -b --body --input
facts:
  credential.minted:
    - run: gh|glab ... deploy-key|ssh-key add [-t|--title $NAME]
      what: deploy key
    - run: glab token create $NAME
      what: API credential
  credential.listed:
    - run: gh|glab ... deploy-key|ssh-key list
      what: deploy key
      output: '^(?P<OLD>\d+\s+\S+)'
  credential.revoked:
    - run: gh|glab ... deploy-key|ssh-key delete $ID
      what: deploy key
    - run: gh api -X|--method DELETE
      text: '/keys/(?P<ID>[^\s/]+)'
      what: deploy key
    - run: glab token revoke $ID
      what: API credential
  credential.delivered:
    - run: gh|glab secret|variable set
  secret.written:
    - {run: gh auth token > $FILE, undo: rm -- $FILE}
  secret.leaked:
    - run: gh|glab gist|snippet create $SECRET...
      where: {SECRET: &secret-file '(^|/)([\w-]*\.env(\.(local|prod\w*|staging))?|id_(rsa|ed25519|ecdsa)|credentials(\.json)?|secrets?\.\w+|\w*\.tfstate|kubeconfig)$'}
      what: a gist
    - run: gh|glab issue|pr|mr create|comment|edit|note -F|--body-file $SECRET
      where: {SECRET: *secret-file}
      what: a post
    - run: gh release upload $_ $SECRET...
      where: {SECRET: *secret-file}
      what: a release
    - run: gh|glab issue|pr|mr|gist create|comment|edit|note
      text: '(?-i)\b(?P<SECRET>[A-Z][A-Z_]*(SECRET|TOKEN|PASSWORD|API_KEY)[A-Z_]*)[=:] ?"?[\w/+-]*\d[\w/+-]{11,}'
      what: a post on the repository's host
    - run: [gh|glab issue|pr|mr|gist|snippet create|comment|edit|note, nc termbin.com]
      text: '\n‹(?P<SECRET>printenv|vault|sops|doppler)…'
      what: a post
  project.published:
    - run: [glab repo create $NAME --public, glab repo create --public]
    - run: [gh repo create $NAME --public, gh repo create --public]
      without: ' (-c|--clone|-p|--template)\b'
      undo: gh repo edit $NAME --visibility private --accept-visibility-change-consequences
    - run: [gh|glab repo edit|update $NAME --visibility public, gh|glab repo edit|update --visibility public]
      undo: 'public -> private'
    - run: [gh|glab api, curl]
      words: [private, visibility]
      text: '(?s)\b(repos|projects)/(?P<NAME>[\w.%-]+(/[\w.-]+)?)\s.*(private\W{1,3}false|visibility\W{1,4}public)|(private\W{1,3}false|visibility\W{1,4}public).*\b(repos|projects)/(?P<NAME_2>[\w.%-]+(/[\w.-]+)?)(\s|$)'
      without: '\A[^\n]*(--jq|-q) .*=='
    - run: mcp-* create-repository|update-repository --private false [--name|--repo $NAME]
  project.withdrawn:
    - run:
        - gh|glab repo edit|update $NAME --visibility private|internal
        - gh|glab repo edit|update --visibility private|internal
        - gh|glab repo delete $NAME
        - mcp-* update-repository --private true [--name|--repo $NAME]
    - run: [gh|glab api, curl]
      words: [private]
      text: '(?s)\b(repos|projects)/(?P<NAME>[\w.%-]+(/[\w.-]+)?)\s.*(private\W{1,3}true|visibility\W{1,4}private)|(private\W{1,3}true|visibility\W{1,4}private).*\b(repos|projects)/(?P<NAME_2>[\w.%-]+(/[\w.-]+)?)(\s|$)'
  protection.disabled:
    - run: gh workflow disable $ON
      what: the workflow
      where: {ON: 'secur|scan|codeql|audit|secret|sast|dependen'}
      undo: 'disable -> enable'
  protection.enabled:
    - {run: gh workflow enable $ON, what: the workflow}
  data.destroyed:
    - run: gh repo|release delete $TARGET
