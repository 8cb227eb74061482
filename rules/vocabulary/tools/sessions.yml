# Sign-ins that a tool saves on the machine where it runs.
facts:
  login.saved:
    - run: [docker|podman|skopeo|crane|oras|buildah login $NAME, helm registry login $NAME]
      without: 'amazonaws|--authfile|DOCKER_CONFIG|--config'
      what: registry
      undo: $PROGRAM logout $NAME
    - run: [gh|glab auth login, gcloud auth activate-service-account|login, az|vault|oc|argocd|npm|heroku|tsh|cf|pulumi|doppler login, op signin]
      without: 'CONFIG(_DIR)?=|-no-store|-token-only|--identity'
      text: '\A(?P<TOOL>\S+)'
      what: $TOOL
    - {run: kinit $NAME, without: ' -[lR] ', what: Kerberos, undo: kdestroy}
  login.own:
    - {run: '*', words: [login, signin, activate, kinit], local: true, without: 'password-stdin|with-token| -p |--password'}
  login.removed:
    - run: [docker|podman|skopeo|crane|oras|buildah logout $NAME, helm registry logout $NAME, podman logout -a|--all]
      what: registry
    - {run: docker logout, without: 'logout \S', gives: {NAME: docker.io}, what: registry}
    - run: ['* ... logout|signout', gcloud auth revoke, az account clear, vault token revoke -self]
      text: '\A(?P<TOOL>\S+)'
      without: '^(docker|podman)'
      what: $TOOL
    - {run: kdestroy, what: Kerberos}
    - {run: rm|shred, words: [config, token, azure, kube, npmrc, netrc], text: '\.docker|\.config|\.vault-token|\.azure|\.kube|\.npmrc|\.netrc'}
