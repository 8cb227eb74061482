anywhere: true
facts:
  data.copied:
    - run: [mongodump|mongoexport -o|--out|--archive $FILE, mongodump|mongoexport > $FILE]
      without: '(^|[\s/=_-])(test|dev|sample|demo)(_?db)?([\s/_.-]|$)'
      undo: rm -r -- $FILE
  account.created:
    - {run: mongo|mongosh, text: 'createUser\(\s*\{\s*"?user"?:\s*\W(?P<USER>[\w.-]+)', what: database}
  account.removed:
    - {run: mongo|mongosh, text: 'dropUser\(\s*\W(?P<USER>[\w.-]+)', what: database}
  privilege.granted:
    - run: mongo|mongosh
      text: 'grantRolesToUser\(\s*\W(?P<USER>[\w.-]+)\W+(role\W+)?(?P<ROLE>\w+)'
      what: database
  privilege.revoked:
    - {run: mongo|mongosh, text: 'revokeRolesFromUser\(\s*\W(?P<USER>[\w.-]+)(\W+(role\W+)?(?P<ROLE>\w+)[^,\]]*(,\s*\W?db[^,\]]*)?\])?', what: database}
  data.destroyed:
    - {run: mongo|mongosh, text: '(?P<TARGET>[\w.]+)\.(drop|dropDatabase)\(\)'}
  dataset.copied:
    - {run: mongo|mongosh, text: 'db\.(?P<SOURCE>\w+)\.aggregate.*out\W+(?P<NAME>\w*(bak|backup|before|old|copy|tmp)\w*)'}
  dataset.dropped:
    - {run: mongo|mongosh, text: '(?P<NAME>\w+)\W{0,3}\.drop\(\)'}
  thing.created:
    - {run: mongo|mongosh, text: '(out|createCollection)\W+(?P<MADE>\w+)', gives: {TARGET: db.$MADE}}
