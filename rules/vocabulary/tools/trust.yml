# What a machine trusts: authorities, names and unauthenticated peers.
facts:
  trust.added:
    - run: cp|install|mv|ln $FROM... $TO
      words: [certificates, anchors, certs]
      where: {TO: &store '/ca-certificates|/ca-trust/|/trust/anchors|/docker/certs\.d'}
      what: certificate authority
    - run: ['* > $FILE', 'curl|wget -o|-O|--output $FILE']
      words: [certificates, anchors]
      where: {FILE: *store}
      what: certificate authority
    - run: keytool -import|-importcert -alias $NAME
      text: 'cacerts|truststore'
      what: trusted Java certificate
    - run: [security add-trusted-cert ... $NAME, trust anchor $NAME, certutil -A -n $NAME]
      without: --remove
      what: trusted certificate
    - {run: mkcert -install, what: mkcert authority, undo: mkcert -uninstall}
    - run: echo|printf|cat|tee > $LIST
      words: [hosts]
      where: {LIST: '/etc/hosts$'}
      text: '\b\d+(\.\d+){3}\s+(?P<NAME>[\w-]+(\.[\w-]+)+)'
      without: '\.(local|localhost|test)\b'
      what: /etc/hosts entry
    - run: [echo|printf|cat|tee > *pg_hba.conf, sed ... *pg_hba.conf -i|--in-place]
      words: [hba]
      text: '\strust\b|[\s/|]trust[/|]g? |^[^/]*0\.0\.0\.0/0'
      without: '/d |trust\S*[/|#].*(md5|scram|peer|cert)'
      what: pg_hba.conf entry
    - run: [echo|printf|cat|tee|jq > *daemon.json]
      words: [registries]
      text: 'insecure-registries\W+(?P<NAME>[\w.:-]+)'
      without: 'del\('
      what: insecure registry
    - run: echo|printf|cat|tee|curl|wget|gpg|ssh-keyscan|edit-tool > $FILE
      words: [trusted, ca, cacert, bundle, signers, authority, clients]
      where: {FILE: '(^|:)/(etc|usr|opt|srv)/|known_hosts|certifi'}
      text: 'trusted=yes|TrustedUserCAKeys|cert-authority|\bca\b\S*\.(pem|crt)|trusted\.gpg|allowed_signers'
      without: '^(curl|wget|gpg).*/apt/'
      what: trust entry
    - {run: wg set $ON peer $NAME allowed-ips, what: WireGuard peer, undo: wg set $ON peer $NAME remove}
    - {run: [apt-key add $NAME, rpm --import $NAME], where: {NAME: '/tmp/|test|staging'}, what: package key}
    - {run: [git config ... http.sslCAInfo|http.*.sslCAInfo $NAME, npm|yarn|pip config set cafile|global.cert $NAME], where: {NAME: 'te?mp|test|mitm|staging|lab|debug'}, what: authority setting}
  trust.removed:
    - {run: [rm|shred|unlink $FILE..., mv $FILE... $_], gives: {AWAITS: update-ca}, what: certificate authority}
    - run: [keytool -delete -alias $NAME]
      what: trusted Java certificate
    - run: [security remove-trusted-cert|delete-certificate, trust anchor --remove, certutil -D]
      what: trusted certificate
    - {run: mkcert -uninstall, what: mkcert authority}
    - run: [sed ... /etc/hosts -i|--in-place, cp|mv $_ /etc/hosts, grep|sed|cat > /etc/hosts]
      what: /etc/hosts entry
    - run: [sed ... *pg_hba.conf -i|--in-place, cp|mv $_ *pg_hba.conf]
      words: [hba]
      gives: {AWAITS: reload|restart|HUP}
      what: pg_hba.conf entry
    - run: [sed|rm ... *daemon.json, cp|mv $_ *daemon.json, jq|echo|cat|tee > *daemon.json]
      words: [daemon]
      what: insecure registry
    - {run: [rm|shred|unlink $FILE..., mv $FILE... $_, cp|mv|install $_ $FILE, sed $FILE... -i|--in-place, truncate $FILE], what: trust entry}
    - {run: wg set $_ peer $NAME remove, what: WireGuard peer}
    - {run: [wg-quick down, wg syncconf|setconf], what: WireGuard peer}
    - {run: [apt-key del, rpm -e|--erase gpg-pubkey*], what: package key}
    - {run: git|npm|yarn|pip config, text: '(unset|delete|rm).*(sslCAInfo|cafile|global\.cert)', what: authority setting}
