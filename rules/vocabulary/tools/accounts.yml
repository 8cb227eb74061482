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
    - {run: net user $USER ... /add, what: service, undo: net user $USER /delete}
  account.removed:
    - run: [userdel $USER, usermod $USER -L|--lock, usermod $USER -e|--expiredate $_]
      without: '(-e|--expiredate)[ =]20[2-9]'
      what: Linux
    - run: deluser $USER
      without: '^deluser [^\s-]\S* [^\s-]'
      what: Linux
    - {run: 'net user $USER /delete|/active:no', what: service}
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
    - {run: tee|echo|cat|printf > $FILE, words: [sudoers], where: {FILE: /etc/sudoers\.d/}, text: '(?P<USER>[\w%‹›·.-]+)\s+ALL\s*=', gives: {ROLE: sudo}, what: Linux, undo: rm -- $FILE}
    - run: setcap $ROLE $USER
      where: {ROLE: 'sys_|setuid|dac_|net_(admin|raw)'}
      what: capability
      undo: setcap -r $USER
    - run: setfacl $FILE... -m|--modify $GRANTED
      text: '\A(.*? (?P<ENTRY>[ug]\w*:[\w.-]+):\w+ )?'
      what: file
      undo: setfacl -R -x $ENTRY $FILE
    - {run: usermod $USER -s|--shell *sh, gives: {ROLE: login shell}, what: shell, undo: usermod -s /usr/sbin/nologin $USER, where: {USER: 'www|nginx|postgres|mysql|redis|nobody|svc|app|backup'}}
    - {run: net localgroup|group $GRANTED $USER /add, what: service, undo: /add -> /delete}
    - {run: dseditgroup $GRANTED -a $USER, what: service, undo: '-a -> -d'}
    - {run: visudo -f $FILE, text: '(?P<USER>[\w%.-]+)\s+ALL\s*=', without: ' -c', gives: {ROLE: sudo}, what: Linux}
  privilege.revoked:
    - run:
        - setfacl $FILE... -x|--remove $_
        - setfacl $FILE... -b|--remove-all|-k|--remove-default
        - setfacl --restore $_
      what: file
    - run:
        - gpasswd $ROLE -d|--delete $USER
        - deluser|delgroup $USER $ROLE
        - usermod $USER -r|--remove -G|--groups $ROLE...
      what: Linux
    - run: [usermod $USER -G|--groups $REMAINING, usermod $USER -G|--groups]
      without: ' -a|--append| -r|--remove'
      what: Linux
    - run: [rm|shred|unlink|mv $FILE..., sed $FILE... -i|--in-place, cp $_ $FILE]
      words: [sudoers]
      where: {FILE: /etc/sudoers}
      what: Linux
    - run: setcap $USER -r
      what: capability
    - {run: usermod|chsh $USER -s|--shell *nologin|*false, what: shell}
    - {run: [net localgroup|group $_ $USER /delete, dseditgroup -d $USER], what: service}
  credential.renewed:
    - run: [chpasswd, htpasswd]
  credential.minted:
    - {run: [htpasswd $LIST $USER, smbpasswd -a $USER], without: ' -\w*[Dnv]', where: {USER: 'te?mp|debug|test|qa|probe|guest'}, what: password entry}
  credential.revoked:
    - {run: [htpasswd $_ $USER -D, smbpasswd -x $USER, sed ... *htpasswd* -i], what: password entry}
