options:
  ssh|autossh: -b -c -D -E -e -F -I -i -J -L -l -m -M -O -o -p -Q -R -S -W -w
facts:
  credential.minted:
    - run: echo|printf|cat|tee|curl > $LIST
      words: [authorized]
      where: {LIST: authorized_keys$}
      what: authorized_keys entry
    - {run: ansible -m *authorized_key, without: state=absent, what: authorized_keys entry}
  credential.revoked:
    - run: [sed -i|--in-place, rm|mv|cp|truncate, grep -v > $_]
      words: [authorized]
      text: authorized_keys
      without: '^cp \S*authorized_keys '
      what: authorized_keys entry
    - {run: ansible -m *authorized_key, text: 'state=absent|exclusive=(true|yes)', what: authorized_keys entry}
  process.started:
    - run:
        - ssh|autossh -f -L|-R|-D $FORWARD
        - ssh|autossh -L|-R|-D $FORWARD &
      text: ' -\w*[LRD] ?([\d.*]+\.\d+:|localhost:)?(?P<PORT>\d+)'
      without: '(?-i) -O (exit|cancel)| sleep \d'
      what: SSH tunnel
      undo: [kill $PID, pkill -f $COMMAND]
    - run: sshuttle -D|--daemon
      what: SSH tunnel
  process.stopped:
    - run: [ssh -S $VIA -O exit|stop|cancel, ssh $VIA -O exit|stop|cancel]
      what: SSH tunnel
---
name: ssh-keys-of-another-host
anywhere: true
options:
  ssh-copy-id: -i -p -o
facts:
  credential.minted:
    - {run: ssh-copy-id $USER, what: authorized_keys entry}
  credential.revoked:
    - run: scp|rsync|install $_ *authorized_keys
      words: [authorized]
      what: authorized_keys entry
