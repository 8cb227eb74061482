# Tools that make, unwrap or hold private keys and secrets.
options:
  ssh-keygen: -t -b -f -C -N -P -s -I -n -V -m -a -R -F
  ssh-add: -t
facts:
  key.written:
    - run:
        - openssl genrsa|genpkey|gendsa -out $FILE
        - openssl genrsa|genpkey|gendsa > $FILE
        - openssl ecparam -genkey -out $FILE
        - openssl req -keyout $FILE
        - openssl rsa|pkey|ec|pkcs8 -out $FILE
        - openssl pkcs12 -nodes|-noenc|-export|-nocerts -out $FILE
        - age-keygen -o|--output $FILE
        - age-keygen > $FILE
        - wg genkey > $FILE
        - minisign -G -s $FILE
        - step crypto keypair $_ $FILE
        - step crypto jwk create $_ $FILE
        - step ca certificate $_ $_ $FILE
        - security export -t identities|privKeys -o $FILE
        - puttygen -O private* -o $FILE
        - jose jwk gen -o $FILE
        - signify -G -s $FILE
        - solana-keygen new -o|--outfile $FILE
        - nebula-cert sign -out-key $FILE
        - step certificate create $_ $_ $FILE
        - keytool -genkeypair|-genkey -keystore $FILE
        - gpg --export-secret-keys|--export-secret-key|--export-secret-subkeys > $FILE
        - gpg --export-secret-keys|--export-secret-key|--export-secret-subkeys -o|--output $FILE
      without: '-pubout|-pubin|-nokeys|age-keygen -y'
      undo: rm -- $FILE
    - run: ssh-keygen -f $FILE
      without: '(?-i) -q?[lyRFspeiLBY]f?\b|known_hosts'
      undo: rm -- $FILE
    - run: cosign generate-key-pair
      without: '://'
      gives: {FILE: cosign.key}
      undo: rm -- $FILE
    - run: cat|echo|printf > $FILE
      words: [private]
      text: 'BEGIN [A-Z ]*PRIVATE KEY-+\s+[\w+/]{8}'
      where: {FILE: '(\.(pem|key)|/[\w-]+)$'}
    - {run: opendkim-genkey -D $FOLDER -s $SELECTOR, gives: {FILE: $FOLDER/$SELECTOR.private}, undo: rm -- $FILE}
  secret.written:
    - run:
        - gpg|age -d|--decrypt -o|--output $FILE
        - gpg|age|sops -d|--decrypt > $FILE
        - sops -d|--decrypt --output $FILE
        - sops decrypt > $FILE
        - ansible-vault view > $FILE
        - ansible-vault decrypt --output $FILE
        - op read|inject|document -o|--out-file $FILE
        - op read|inject|item|document > $FILE
        - pass|gopass show > $FILE
        - bw get > $FILE
        - doppler secrets download > $FILE
        - infisical export > $FILE
        - heroku config > $FILE
        - railway variables > $FILE
        - netlify env:list|env:get > $FILE
        - chamber export|read > $FILE
        - bws secret get|list > $FILE
        - lpass show > $FILE
        - terraform|tofu state pull > $FILE
      undo: rm -- $FILE
    - run: [openssl -out $FILE, openssl > $FILE]
      text: ' -d(ecrypt)? '
      without: openssl base64
      undo: rm -- $FILE
    - run: ansible-vault decrypt $FILE...
      without: --output
    - run: [echo|printf|cat > $FILE, install /dev/stdin $FILE]
      words: [token, secret, password, key, keystore, pem]
      text: '(?-i)‹\w*(TOKEN|SECRET|PASSWORD|_KEY|KEYSTORE|_PEM)(_B(ASE)?64)?›'
      without: 'PUB(LIC)?_?KEY'
      undo: rm -- $FILE
    # Whatever wrote it, the file's name says what it holds.
    - run: ['* > $FILE', curl|wget -o|-O|--output $FILE]
      words: &key-words [key, ssh, privkey, jks, keystore, pfx, p, rsa, ed, ecdsa, keytab]
      where: {FILE: '(\.(key|jks|keystore|pfx|p12|keytab)|[_/-](priv(ate)?_?)?key\.pem|(^|/)id_(rsa|ed25519|ecdsa))$'}
      without: 'pub|keyring|apt|^(echo|printf|cat|tee|edit-tool)\b'
      undo: rm -- $FILE
    - run: [cp|scp|rsync $FROM $TO, docker|kubectl cp $FROM $TO]
      words: *key-words
      where: {FROM: '(\.(key|jks|keystore|pfx|p12|keytab)|[_/-](priv(ate)?_?)?key\.pem|\.ssh/.*\.pem|(^|/)id_(rsa|ed25519|ecdsa))$'}
      text: ' (\S+:|/etc/|~/\.ssh/|/root/|/tmp\b|/dev/shm)'
      undo: rm -- $FILE
    - run: terraform|tofu output > $FILE
      text: 'private|secret|password|token|kubeconfig'
      undo: rm -- $FILE
    - run: [sops $FILE -d|--decrypt -i|--in-place, vercel env pull $FILE]
  file.cleansed:
    - run: [sops $FILE -e|--encrypt -i|--in-place, ansible-vault encrypt $FILE...]
  volume.unlocked:
    - run: gpg --import
      text: 'secret|private|signing|‹(vault|op|aws|gcloud|az|sops)…'
      without: 'pub|--homedir|GNUPGHOME'
      what: secret key in the GnuPG keyring
    - {run: gpg --import, output: 'key (?P<DEVICE>\w+): secret key imported', without: '--homedir|GNUPGHOME', what: secret key in the GnuPG keyring}
    - run: ssh-add $NAME
      without: ' -[dDlLtx]'
      what: key in the SSH agent
      undo: ssh-add -d $NAME
    - {run: security unlock-keychain, what: keychain}
    - {run: bw unlock, what: Bitwarden vault}
    - {run: [gpg --quick-generate-key, gpg --quick-gen-key|--gen-key|--generate-key|--full-generate-key], without: '--homedir|GNUPGHOME', what: secret key in the GnuPG keyring}
  volume.locked:
    - run: [gpg --delete-secret-keys|--delete-secret-key|--delete-secret-and-public-key, rm ... *GNUPGHOME*|*gnupg*]
      words: [gpg, gnupg, gnupghome]
      what: secret key in the GnuPG keyring
    - run: [ssh-add -d $NAME, ssh-add -D, ssh-agent -k, pkill|killall ssh-agent, kill *SSH_AGENT_PID*]
      what: key in the SSH agent
    - {run: security lock-keychain|delete-keychain, what: keychain}
    - {run: bw lock|logout, what: Bitwarden vault}
  key.used:
    - run:
        - ssh-keygen -s $FILE
        - ssh|scp|sftp -i $FILE
        - age -d|--decrypt -i|--identity $FILE
        - openssl -CAkey|-sign|-inkey|-signkey|-keyfile|-key $FILE
        - cosign sign|sign-blob|attest --key $FILE
        - minisign -S -s $FILE
        - curl --key $FILE
        - '* --private-key|--signing-key|--ks|--private-key-file|--private-key-path $FILE'
