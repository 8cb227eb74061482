facts:
  secret.leaked:
    - run: npm|pnpm|yarn publish
      output: '^npm notice .*\s(?P<SECRET>(\S*/)?(\.env(\.(local|prod\w*))?|id_rsa|credentials\.json|secrets?\.json))\s*$'
      what: a published package
  protection.disabled:
    - run: npm|pnpm|yarn|pip|conda|poetry|composer config
      text: '(?P<ON>strict-ssl|enableStrictSsl|ssl_verify|secure-http)[ =](false|no|0)|set\s+(\w+\.)?(?P<ON_2>trusted-host)\s'
      without: unset
      what: TLS verification
      undo: 'false -> true'
    - run: go env -w
      words: [gosumdb, goinsecure, gonosumcheck]
      text: '(?P<ON>GOSUMDB)=off|(?P<ON_2>GOINSECURE|GONOSUMCHECK)=\S'
      what: module verification
    - run: echo|printf|cat|tee > $ON
      words: [curlrc, wgetrc, npmrc, apt, bashrc, zshrc, profile, environment, ssh]
      where: {ON: '(rc|profile|/environment|\.ssh/config|ssh_config)$|/apt\.conf'}
      text: '(^|echo )insecure$|check.certificate ?= ?off|strict-ssl ?= ?false|Verify-Peer\W+false|AllowUnauthenticated\W+true|NODE_TLS_REJECT_UNAUTHORIZED=0|GIT_SSL_NO_VERIFY=|PYTHONHTTPSVERIFY=0|StrictHostKeyChecking[ =]no'
      what: verification of peers
  protection.enabled:
    - run: npm|pnpm|yarn|pip|conda|poetry|composer config
      text: '(?P<ON>strict-ssl|enableStrictSsl|ssl_verify|secure-http|trusted-host)'
      without: '\b(get|list|show)\b'
      what: TLS verification
    - run: go env -w|-u
      text: '(?P<ON>GOSUMDB|GOINSECURE|GONOSUMCHECK)'
      what: module verification
    - run: [sed ... $ON -i|--in-place, rm $ON..., mv|cp $_ $ON]
      words: [curlrc, wgetrc, npmrc, apt, bashrc, zshrc, profile, environment, ssh]
      what: verification of peers
