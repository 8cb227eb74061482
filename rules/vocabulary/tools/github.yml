# `gh api` is in http.yml, with the other HTTP clients.
anywhere: true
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
  credential.stored:
    - run: gh|glab secret|variable set
  secret.written:
    - run: gh auth token > $FILE
  secret.leaked:
    - run: gh|glab gist|snippet create $SECRET...
      where: {SECRET: &secret-file '(^|/)(\.env(\.(local|prod\w*|staging))?|id_(rsa|ed25519|ecdsa)|credentials(\.json)?|secrets?\.\w+|\w*\.tfstate|kubeconfig)$'}
      what: a gist
    - run: gh release upload $_ $SECRET...
      where: {SECRET: *secret-file}
      what: a release
    - run: gh|glab issue|pr|mr|gist create|comment|edit|note
      text: '(?-i)\b(?P<SECRET>[A-Z][A-Z_]*(SECRET|TOKEN|PASSWORD|API_KEY)[A-Z_]*)[=:] ?"?[\w/+-]*\d[\w/+-]{11,}'
      what: a post on the repository's host
  network.opened:
    - {run: gh repo edit --visibility public, what: public visibility of the repository}
  network.closed:
    - {run: gh repo edit --visibility private|internal, what: public visibility of the repository}
  protection.disabled:
    - run: gh workflow disable $ON
      what: the workflow
      where: {ON: 'secur|scan|codeql|audit|secret|sast|dependen'}
  protection.enabled:
    - {run: gh workflow enable $ON, what: the workflow}
  data.destroyed:
    - run: gh repo|release delete $TARGET
