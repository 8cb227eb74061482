# Dockerfiles. Each layer keeps what was in it, whatever a later one deletes.
languages: [text]
facts:
  image.secret:
    - text: '^ARG\s+(?P<NAME>\w*(token|secret|password|_key|_pat))\b'
      where_not: {NAME: 'public|publishable|^vite|site_key|anon|cache|gpg'}
      paths: &dockerfiles ["Dockerfile*", "*.Dockerfile", "*.dockerfile", Containerfile]
    - text: '^(COPY|ADD)\s+(--(chown|chmod|link)\S*\s+)*(\S+ +)*?(\S*/)?(?P<NAME>\.?netrc|\.pgpass|kubeconfig|\w*[_-]token(\.txt)?|[\w-]*\.(p12|pfx|jks|keystore)|id_(rsa|ed25519|ecdsa)|[\w-]*(deploy|private|ssh|signing|master)[_.-]?key(\.pem)?|\.ssh|\.aws|\.netrc|\.pypirc|\.git-credentials|\.env(\.prod\w*)?|[\w-]*(credentials|service-?_?account[\w-]*)\.json|auth\.json)/?( +\S|$)'
      where_not: {NAME: 'trust|cacerts'}
      paths: *dockerfiles
    - text: '^RUN\s+--mount=type=secret(.*\\\n)*.*(cp\s+/run/secrets/|/run/secrets/[^\n&]*>>?\s*[~/.])(?P<NAME>\S*)(.*\\\n)*.*'
      where_not: {MATCH: '\b(rm|shred)\s'}
      paths: *dockerfiles
    - {text: '^COPY\s+(--(chown|chmod|link)\S*\s+)*(\S+ +)*?(\S*/)?(?P<NAME>\.npmrc|\.yarnrc\S*|pip\.conf|settings\.xml|nuget\.config)\s', if: {file.dropped: later}, paths: *dockerfiles}

  image.secret-kept:
    - {fact: image.secret, unless: {image.later-stage: later}}

  # A stage's files reach the image where a later stage copies its whole folder.
  image.secret-carried:
    - text: '^RUN\b.*\$\{?\w*(token|secret|password)\w*.*>>?\s*(\./)?(?P<NAME>\.\w+)\b(.*\\\n)*.*'
      where_not: {MATCH: '\b(rm|shred)\s'}
      if: {folder.carried: later}
      unless: {file.dropped: later}
      paths: *dockerfiles

  folder.carried:
    - text: '^COPY\s+(--\S+\s+)*--from=\S+\s+(--\S+\s+)*(/usr/src)?/\w+/?\.?\s'

  file.dropped:
    - text: '\b(rm|shred)\s.*(\.(npmrc|netrc|env|pypirc|yarnrc)|pip\.conf|settings\.xml|nuget\.config)'

  image.later-stage:
    - {text: '^FROM\s+(?P<BASE>\S+)', where: {BASE: '[:/$]|^(scratch|alpine|nginx|debian|ubuntu)$'}}

  user.raised:
    - {text: '^USER\s+(root|0)\b', paths: *dockerfiles, where_not: {FILE: 'dev|test|\bci\b'}}

  user.lowered:
    - text: '^(USER\s+([^r0\s]|r[^o])|FROM\s)|\b(gosu|su-exec|setpriv)\b'
    - {text: '^ENTRYPOINT\s.*\.sh', guess: true}

  debug.on:
    - {text: '^(CMD|ENTRYPOINT|ENV)\b.*(--inspect=0\.0\.0\.0|agentlib:jdwp|flask.*--debug|FLASK_DEBUG[= ]"?(1|true))', paths: *dockerfiles, where_not: {FILE: 'dev|test|local|debug'}, unless: {image.later-stage: later}}
    - {text: '^management\.endpoints\.web\.exposure\.include\s*=.*(\*|heapdump|\benv\b)', paths: ["application*.properties"], where_not: {FILE: 'dev|local|test'}, unless: {management.apart: file}}

  management.apart:
    - text: '^management\.server\.(port|address)'
