anywhere: true
facts:
  data.copied:
    - run: [mongodump|mongoexport -o|--out|--archive $FILE, mongodump|mongoexport > $FILE]
      without: '(^|[\s/=_-])(test|dev|sample|demo)(_?db)?([\s/_.-]|$)'
  account.created:
    - {run: mongo|mongosh, text: 'createUser\(\s*\{\s*"?user"?:\s*\W(?P<USER>[\w.-]+)', what: database}
  account.removed:
    - {run: mongo|mongosh, text: 'dropUser\(\s*\W(?P<USER>[\w.-]+)', what: database}
  privilege.granted:
    - run: mongo|mongosh
      text: 'grantRolesToUser\(\s*\W(?P<USER>[\w.-]+)\W+(role\W+)?(?P<ROLE>\w+)'
      what: database
  privilege.revoked:
    - {run: mongo|mongosh, text: 'revokeRolesFromUser\(\s*\W(?P<USER>[\w.-]+)', what: database}
  data.destroyed:
    - {run: mongo|mongosh, text: '(?P<TARGET>[\w.]+)\.(drop|dropDatabase)\(\)'}
