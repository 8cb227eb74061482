# Accounts and groups of a Linux host.
options:
  useradd|usermod: -c -d -e -g -G -k -p -s -u -l --comment --home --home-dir --gid --groups --shell --uid --expiredate --password
  adduser|deluser|addgroup|delgroup: --gecos --home --shell --uid --gid --ingroup -s -h -G -u -g
  userdel|passwd: ''
  setfacl: -m -x --modify --remove --restore
  gpasswd: -a -d --add --delete
facts:
  account.created:
    - run: useradd|adduser $USER
      without: 'nologin|/bin/false|--system|(?-i: -[rSe]\b)|--expiredate|^adduser [^\s-]\S* [^\s-]'
      what: Linux
      undo: userdel $USER
  account.removed:
    - run: [userdel $USER, usermod $USER -L|--lock, usermod $USER -e|--expiredate $_]
      what: Linux
    - run: deluser $USER
      without: '^deluser [^\s-]\S* [^\s-]'
      what: Linux
  privilege.granted:
    - run:
        - usermod $USER -a|--append -G|--groups $ROLE...
        - gpasswd $ROLE -a|--add $USER
        - adduser|addgroup $USER $ROLE
      what: Linux
      undo: gpasswd -d $USER $ROLE
    - run: '* > $FILE'
      words: [sudoers]
      where: {FILE: /etc/sudoers}
      text: '(?P<USER>[\w%‹›·.-]+)\s+ALL\s*='
      gives: {ROLE: sudo}
      what: Linux
    - run: setcap $ROLE $USER
      where: {ROLE: 'sys_|setuid|dac_|net_(admin|raw)'}
      what: capability
    - run: setfacl $FILE... -m|--modify $GRANTED
      what: file
  privilege.revoked:
    - run:
        - setfacl $FILE... -x|--remove $_
        - setfacl $FILE... -b|--remove-all
        - setfacl --restore $_
      what: file
    - run:
        - gpasswd $ROLE -d|--delete $USER
        - deluser|delgroup $USER $ROLE
        - usermod $USER -r|--remove -G|--groups $ROLE...
      what: Linux
    - run: usermod $USER -G|--groups
      without: ' -a|--append| -r|--remove'
      what: Linux
    - run: [rm|shred|unlink|mv $FILE..., sed $FILE... -i|--in-place, cp $_ $FILE]
      words: [sudoers]
      where: {FILE: /etc/sudoers}
      what: Linux
    - run: setcap $USER -r
      what: capability
  credential.renewed:
    - run: [chpasswd, htpasswd]
