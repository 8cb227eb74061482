anywhere: true
options:
  redis-cli|valkey-cli: -h -p -a -n -u -s --user --pass --pattern --rdb
facts:
  data.copied:
    - run: redis-cli|valkey-cli --rdb $FILE
      undo: rm -- $FILE
  account.created:
    - {run: redis-cli|valkey-cli acl setuser $USER on, what: Redis}
  account.removed:
    - run: [redis-cli|valkey-cli acl deluser $USER..., redis-cli|valkey-cli acl setuser $USER off]
      what: Redis
  protection.disabled:
    - run: redis-cli|valkey-cli config set $ON
      text: 'protected-mode no|requirepass $'
      what: the Redis setting
      undo: 'no -> yes'
  protection.enabled:
    - {run: redis-cli|valkey-cli config set $ON, what: the Redis setting}
  network.opened:
    - run: redis-cli|valkey-cli config set bind
      text: '0\.0\.0\.0|\*'
      what: Redis bind to every address
  network.closed:
    - {run: redis-cli|valkey-cli config set bind, what: Redis bind to every address}
  privilege.granted:
    - {run: redis-cli|valkey-cli acl setuser $USER, text: '(?P<ROLE>\+@(all|admin|dangerous)|allcommands)', what: Redis}
  privilege.revoked:
    - {run: redis-cli|valkey-cli acl setuser $USER, text: ' -@|nocommands|reset', what: Redis}
