# Plain HTTP APIs, by the conventions that most of them follow.
anywhere: true
facts:
  credential.minted:
    - run: &post
        - curl -X|--request POST
        - curl -d|--data|--data-raw|--data-binary|--data-urlencode|--json|-F|--form $_
        - http|https|xh POST
        - gh|glab api -X|--method POST
        - gh|glab api -f|-F|--field|--raw-field $_
      words: [token, tokens, key, keys, apikey, apikeys, credentials, pats, secrets, passwords, robots]
      text: '(?s)\A(.*\b(name|description|label|title|note)"?\s*[:=]\s*"?(?P<NAME>[\w.@-]+))?.*/(\w+[_-])*(tokens|(api)?keys|api[_-]?key|credentials|pats|robots|client[_-]secrets|app[_-]passwords)(/(create|new|issue))?/?(\?\S*)?(\s|$)(.*\b(name|description|label|title|note)"?\s*[:=]\s*"?(?P<NAME_2>[\w.@-]+))?'
      without: '(-X ?|--request |--method )(DELETE|PUT|PATCH|GET)|/installations/|(ttl|expires?_?in|seconds_?to_?live)\w*\W{1,3}(\d{1,3}s?|[1-3]\d{3}|[1-5]?\dm|1h)["},\s]'
      what: API credential
      shows:
        - '"(\w*(token|key)_?)?id"\s*:\s*"?(?P<ID>[\w.-]+)'
        - '\bid[=:] ?(?P<ID>[\w.-]+)'
        - '\A\s*(?P<ID>[a-z]{2,5}[_-]\w{1,12}|\d{1,2}|\d{4,12})\s*\z'
      undo: DELETE $ID
    - run: curl -X|--request PUT
      words: [security]
      text: '(?s)/_security/api_key(\s|$)(.*"name"\s*:\s*"(?P<NAME>[\w.@-]+))?'
      what: API credential
      shows: '"id"\s*:\s*"(?P<ID>[\w-]+)'
  credential.listed:
    - run: [curl, http|https|xh, gh|glab api]
      words: [tokens, keys, apikeys, credentials]
      without: 'POST|DELETE| (-d|--data|--json|-f) '
      output: '"(\w*(token|key)_?)?id"\s*:\s*"?(?P<OLD>[\w.-]+)'
      what: API credential
  credential.revoked:
    - words: [token, tokens, key, keys, apikey, apikeys, credentials, pats, secrets, passwords, robots]
      run: &delete
        - curl -X|--request DELETE
        - http|https|xh DELETE
        - gh|glab api -X|--method DELETE
      text: '(tokens?|keys?|credentials|pats|robots|secrets|passwords)(/(self|current|me)\b|/(?P<ID>[^\s/?]+)|\b)'
      what: API credential
    - run: [curl, http|https|xh, gh|glab api]
      words: [revoke, revocation, invalidate, disable, deactivate, expire, logout]
      text: '(tokens|keys|credentials|pats)/(self|current|(?P<ID>[^\s/?]+))[/:](revoke|invalidate|disable|deactivate|expire)|(token\w*|keys?|oauth2?|auth)[/.](revo|invalidate|logout)'
      gives: {ID: ‹token›}
    - run: [curl -X|--request PATCH|PUT, http|https|xh PATCH|PUT, gh|glab api -X|--method PATCH|PUT]
      words: [revoked, disabled, inactive, active, enabled]
      text: '(tokens|keys|credentials|pats)/(?P<ID>[^\s/?]+)'
      without: '(name|description|label)\W+[\w ]*(revoked|disabled)|(active|enabled)\W{1,3}true|(revoked|disabled)\W{1,3}false|status\W{1,4}active'
      what: API credential
  credential.renewed:
    - run: [curl, http|https|xh, gh|glab api]
      words: [regenerate, rotate, roll, reset]
      text: '[/:_-](regenerate|rotate|roll|reset)\b'
  privilege.granted:
    - run: [gh|glab api -X|--method PUT, curl -X|--request PUT]
      words: [collaborators, memberships]
      text: '(?P<ON>[\w.-]+)/(?P<ROLE>collaborator|membership)s/(?P<USER>[\w.-]+)'
      without: '(permission|role)\W+(pull|read|member)\b'
      what: repository
      undo: DELETE
    - run: &change
        - curl -X|--request PUT|PATCH|POST
        - http|https|xh PUT|PATCH|POST
      words: [admin, owner, superuser]
      text: '(?s)/(users|members|accounts)/(?P<USER>[\w.@-]+).*(roles?"?\s*[:=]\W*(?P<ROLE>admin|owner|superuser)|(?P<ROLE_2>admin|superuser)"?\s*:?[:=]\s*true)|(roles?"?\s*[:=]\W*(?P<ROLE_3>admin|owner|superuser)|(?P<ROLE_4>admin|superuser)"?\s*:?[:=]\s*true).*/(users|members|accounts)/(?P<USER_2>[\w.@-]+)'
      what: service
    - {run: [gh api -X|--method PUT, curl -X|--request PUT], words: [teams], text: '(?s)teams/(?P<USER>[\w.-]+)/repos/\S+/(?P<ON>[\w.-]+).*permission\W+(?P<GRANTED>admin|maintain|push)', what: repository}
  privilege.revoked:
    - run: [gh|glab api -X|--method DELETE|PUT, curl -X|--request DELETE|PUT]
      words: [collaborators, memberships]
      text: '/(collaborator|membership)s/(?P<USER>[\w.-]+)'
      what: repository
    - run: *change
      words: [role, roles, admin, superuser]
      text: &member '/(users|members|accounts)/(?P<USER>[\w.@-]+)'
      what: service
    - {run: *delete, words: [users, members, accounts], text: *member, what: service}
    - {run: [gh api -X|--method PUT|DELETE, curl -X|--request PUT|DELETE], words: [teams], text: 'teams/(?P<USER>[\w.-]+)/repos/\S+/(?P<ON>[\w.-]+)', what: repository}
  protection.disabled:
    - run: *delete
      words: [protection, protected]
      text: 'branches/(?P<ON>\S+?)/protection(/(?P<NAME>\w+))?|protected_branches/(?P<ON_2>\S+)'
      what: branch protection
    - run: [gh api, curl]
      words: [rulesets]
      text: 'enforcement\W+(disabled|evaluate)'
      what: the repository's ruleset
    - run: [gh|glab api, curl]
      words: [scanning]
      text: '(?P<ON>secret_scanning(_push_protection)?)\W{1,4}status\W{1,4}disabled'
      what: the repository's setting
    - run: [gh|glab api -X|--method PUT|PATCH, curl -X|--request PUT|PATCH]
      words: [protection]
      text: 'branches/(?P<ON>\S+?)/protection/(?P<NAME>required_pull_request_reviews).*review_count\W{1,3}0'
      what: branch protection
  protection.enabled:
    - run: [gh|glab api -X|--method PUT|POST|PATCH, curl -X|--request PUT|POST|PATCH]
      words: [protection, protected]
      text: 'branches/(?P<ON>\S+?)/protection(/(?P<NAME>\w+))?|protected_branches'
      what: branch protection
    - run: [gh api -X|--method PUT|PATCH, curl -X|--request PUT|PATCH]
      words: [rulesets]
      without: 'enforcement\W+(disabled|evaluate)'
      what: the repository's ruleset
    - run: [gh|glab api, curl]
      words: [scanning]
      text: '(?P<ON>secret_scanning(_push_protection)?)\W{1,4}status\W{1,4}enabled'
      what: the repository's setting
  secret.leaked:
    - run: curl
      words: [pastebin, paste, transfer, termbin, dpaste, st, io]
      text: '(?s)(@|-T |--upload-file )(?P<SECRET>\S*(\.env\S*|\.pem|\.key|credentials\S*|secrets?\.\w+)).*(paste|transfer\.sh|0x0\.st|file\.io)'
      what: a paste site
  data.destroyed:
    - run: *delete
      words: [localhost, es, elastic, elasticsearch, opensearch, search]
      text: ':9200/(?P<TARGET>[a-z][\w.*-]*)/?(\s|$)'
      without: 'test|tmp'
  thing.created:
    - run: curl -X|--request PUT
      text: ':9200/(?P<TARGET>[a-z][\w.-]*)/?(\s|$)'
