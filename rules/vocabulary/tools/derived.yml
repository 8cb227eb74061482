# A record is deleted or an account is shut, and the log shows a store that goes on serving it.
# SORT is `access`, `content` or `host`, KIND is the store, and VALUE is the record's key, which a clean-up has to name.
anywhere: true
facts:
  record.withdrawn:
    - run: &sql psql|mysql|mariadb|sqlcmd|sqlite3|clickhouse-client|cockroach|turso|wrangler|supabase|heroku|pscale|snow
      words: [delete]
      text: '(?s)\bdelete\s+from\s+(?P<TABLE>[\w."]+)\s+where\s+(?P<ROW>[^;\n]*?(=|in)\s*\W{0,2}(?P<VALUE>[\w.@+-]+)[^;\n]{0,60})'
      where: {TABLE: '(user|account|customer|member|patient|employee|contact|client|tenant|people|person|profile|document|attachment|upload|photo|image|file|post|comment|message|article|page|record|listing|ticket|note|applicant|candidate|subscriber|student|video|review)s?"?$'}
      without: &ordinary '(^|[\s/=_-])(test|dev|fixtures?|sample|demo)(_?db)?([\s/_.-]|$)'
      gives: {RECORD: $TABLE where $ROW}
    - run: *sql
      words: [update]
      text: '(?s)\bupdate\s+(?P<TABLE>\S*(user|account|member|employee|staff)s?)\s+set\s[^;]*?(password|disabled|active|enabled|locked|suspended|deleted|banned|deactivated|status|role|admin)[^;]*?\s*where\s+(?P<ROW>[^;\n]*?=\s*\W?(?P<VALUE>[\w.@+-]+)[^;\n]{0,60})'
      without: &ordinary-or-granting '(^|[\s/=_-])(test|dev|fixtures?|sample|demo)(_?db)?([\s/_.-]|$)|(active|enabled|admin)\W+(true|1)\b'
      gives: {RECORD: $TABLE where $ROW, SORT: access}
    - run: *sql
      words: [private, published, deleted, hidden, visibility, erased, redacted, anonymized]
      text: '(?s)\bupdate\s+(?P<TABLE>\S+)\s+set\s[^;]*?(private|published\W+(f|0)|deleted|hidden|erased|redacted|anonymi)[^;]*?\s*where\s+(?P<ROW>[^;\n]*?=\s*\W?(?P<VALUE>[\w.@+-]+)[^;\n]{0,60})'
      without: *ordinary
      gives: {RECORD: $TABLE where $ROW, SORT: content}
    - run: *sql
      words: [nologin, lock, password, identified]
      text: '\balter\s+(user|role)\s+\W?(?P<VALUE>[\w.-]+)[^;]*\s(nologin|account\s+lock|password|identified)'
      gives: {RECORD: the account $VALUE, SORT: access}
    - run: mongo|mongosh
      text: '\.(?P<TABLE>\w+)\.(deleteOne|deleteMany|findOneAndDelete)\(\s*\{[^:]*:\s*(ObjectId\()?\W?(?P<VALUE>[\w.@-]+)'
      without: '\.\w*(session|token)s\.'
      gives: {RECORD: $TABLE $VALUE}
    - does: disable|deactivate|suspend|lock|block|ban|delete|destroy|remove user|account|member|customer|patient|employee
      where: {FIRST: .}
      without: &own-or-local '^(userdel|dropuser|kubectl|docker)\b|localhost:[358]000|--local'
      gives: {RECORD: $NOUN $WHO, VALUE: $WHO}
    - does: update|put|set|reset|change|modify user|account|password
      text: '(enabled?|active)\W{1,4}false|(suspended|blocked|disabled|locked|banned)\W{1,4}true|(^|[^a-z])password'
      without: *own-or-local
      gives: {RECORD: 'the account[ $WHO]', VALUE: '[$WHO]', SORT: access}
    - does: delete|destroy|remove|unpublish document|attachment|upload|photo|image|post|page|article|file|asset|record|media
      where: {FIRST: .}
      without: *own-or-local
      gives: {RECORD: $NOUN $FIRST, VALUE: $FIRST, SORT: content}
    - run: [usermod $VALUE -L|--lock, usermod $VALUE -e|--expiredate $_, passwd $VALUE -l|--lock, chage $VALUE -E $_]
      gives: {RECORD: the account $VALUE, SORT: access}
    - run: [aws s3 rm $RECORD, gsutil|mc|s3cmd rm|del $RECORD, gcloud storage rm $RECORD, aws s3api delete-object --key $RECORD, az storage blob delete -n|--name $RECORD, rclone deletefile|delete $RECORD, wrangler r2 object delete $RECORD]
      text: '\A.*?(?P<VALUE>[\w-]+)\.\w{2,4}\b[^/]*$|'
      without: 'scratch|te?mp\b|artifact|build|\.(dump|sql|gz|tar)\b'
      gives: {SORT: content}
    - run: rm $RECORD
      words: [www, public, html, uploads, media, static]
      where: {RECORD: '^/(var/www|srv)/.*\.\w+$'}
      gives: {SORT: content}
    - does: delete|destroy|terminate|release|rb webapp|app|site|bucket|instance|droplet|distribution|address|service|balancer|project|server|s3|staticwebapp|environment
      without: '^(docker|kubectl)\b'
      gives: {RECORD: 'the $NOUN[ $FIRST]', SORT: host}
    - {run: aws iam delete-login-profile --user-name $VALUE, gives: {RECORD: the account $VALUE, SORT: access}}
    - does: update|put|set|edit post|page|article|document|video|photo|listing
      text: '(status|visibility)\W+(private|draft|trash|hidden)|(public|published)\W+false'
      without: *own-or-local
      gives: {RECORD: '$NOUN[ $FIRST]', VALUE: '[$FIRST]', SORT: content}
    - {does: delete|destroy *, words: [local], text: '^program-call', where: {FIRST: '^\d{3,}$'}, gives: {RECORD: $NOUN $FIRST, VALUE: $FIRST}}
    - {does: delete|destroy *, words: [call], text: '^program-call', without: '--local|token|key|session', where: {FIRST: .}, gives: {RECORD: $NOUN $FIRST, VALUE: $FIRST}}
  derived.seen:
    - run: &reads '*'
      words: [session, sessions, sess]
      text: '(?P<DERIVED>[^\s"''(]*sess(ion|ions|:)[^\s"'';)]*)'
      output: &something '\A\s*([^\s0\[{(n]|\[\s*[^\s\]]|\{\s*[^\s}])'
      without: &changes '(?s)\b(delete|del|unlink|revoke|destroy|clear|update|insert|create|logout|kill|terminate|rm|POST)\b|^(edit-tool|sed|git|tmux|pytest|ssh|sh|bash|echo)\b|start-session|session-name|X-Session|‹\w*SESSION'
      gives: &sessions {KIND: sessions, SORT: access}
    - run: *reads
      words: [tokens, keys, refresh, grants, passwords]
      text: '(from\s+|/|\.|\s|-)(?P<DERIVED>\w*(tokens|(api|access|ssh|deploy)[_-]?keys|app[_-]passwords))\b|/(?P<DERIVED_2>keys)\b'
      output: *something
      without: *changes
      gives: &tokens {KIND: tokens, SORT: access}
    - {run: [who|w, loginctl list-sessions|list-users|user-status], output: 'pts/|\bactive\b|seat', gives: *sessions}
    - {run: *sql, words: [activity, processlist], text: '(?P<DERIVED>pg_stat_activity|processlist)', output: *something, without: terminate, gives: *sessions}
    - run: &looks curl|http|xh|grep|rg|cat|dig|aws|gcloud|az|yq|jq|head|sed
      output: '(?P<DERIVED>cloudfront|fastly|akamai|varnish|bunnycdn|azureedge|cf-cache-status: *hit|x-(proxy-)?cache(-status)?: *(tcp_)?hit|\bcdn\b)'
      without: &purges 'invalidat|purge| -i\S* .*s/'
      gives: &cdn {KIND: CDN cache, SORT: content}
    - run: redis-cli|valkey-cli
      text: '\b(get|exists|ttl|keys|scan|hgetall|smembers|pattern|type)\s+(?P<DERIVED>\S+)'
      output: *something
      without: 'sess|token|\b(config|acl)\b'
      gives: &cache {KIND: cache}
    - run: curl|http|xh
      words: [doc, search, indexes, collections, solr, count, points]
      text: '(?P<DERIVED>[\w.-]+/(_doc|_search|_count)|(indexes|collections|solr)/[\w.-]+)'
      output: *something
      without: &index-changes 'DELETE|_delete|/delete'
      gives: &index {KIND: search index, SORT: content}
    - run: grep|rg|cat
      output: '(?P<DERIVED>elasticsearch|opensearch|meilisearch|algolia|typesense|searchkick|pinecone|qdrant|weaviate)'
      gives: *index
    - run: [aws s3api get-bucket-versioning|list-object-versions, gsutil versioning get, gsutil|gcloud|mc ... ls -a|--all-versions|--versions]
      output: 'Enabled|VersionId|#\d{10}|\bv\d+ PUT'
      gives: &versions {KIND: earlier versions, SORT: content}
    - run: *sql
      words: [select]
      output: '(^|[\s|])(?P<DERIVED>(s3://|gs://|/)?([\w.-]+/)+[\w.-]+\.(jpe?g|png|webp|pdf|docx?|dcm|zip|mp[34]|csv|tiff?|heic))\b'
      gives: &files {KIND: stored files, SORT: content}
    - run: ls|find|aws|gsutil|mc
      words: [ls, find]
      output: '(?P<DERIVED>\S*(thumb|rendition|resized|variant|preview)\S*)'
      without: ' -delete| rm '
      gives: {KIND: thumbnails, SORT: content}
    - {run: '*', output: '(?P<DERIVED>\w*sessions?)"?\s*[=:]\s*([1-9]|\[\s*[{"])|\b[1-9]\d* (active|live|open) sessions?|sessions (are not|remain|stay)', without: *changes, gives: *sessions}
    - {run: '*', output: '(?P<DERIVED>\w*(tokens|keys))"?\s*[=:]\s*([1-9]|\[\s*[{"])|\b[1-9]\d* (active|live) (\w+ )?(token|key)s?|(tokens|keys) (are not|remain|stay)', without: *changes, gives: *tokens}
    - {run: '*', words: [dns, domain, domains, record, records, dig, host, nslookup, route], output: '^(?P<DERIVED>.{0,80}\b(CNAME|ALIAS|is an alias)\b.{0,100})', without: *changes, gives: &dns {KIND: DNS record, SORT: host}}
    - {run: cat|wc|ls|grep|cut|ssh-keygen, words: [authorized], text: '(?P<DERIVED>\S*authorized_keys)', output: *something, gives: &keys {KIND: SSH keys, SORT: access}}
  # A database lists the connections made with the new password just as it does those made with the old.
  derived.maybe-new:
    - run: *sql
      words: [password, identified]
      text: '\balter\s+(user|role)\s+\W?(?P<VALUE>[\w.-]+)[^;]*\s(password|identified)'
      without: 'nologin|account\s+lock|password\s+(null|expire)'
      gives: *sessions
  derived.absent:
    - run: *reads
      words: [session, sessions, sess]
      output: &nothing '\A\s*(0|\[\]|\(empty.*|\(nil\)|\(integer\) 0|null)?\s*\z|\(0 rows\)|^\s*0\s*$'
      without: *changes
      gives: *sessions
    - {run: *reads, words: [tokens, keys], output: *nothing, without: *changes, gives: *tokens}
    - {run: curl|http|xh, output: '^(HTTP\S+ )?(40[134]|410)\b|"found": *false', fails: true}
    - {run: aws s3api list-object-versions, output: *nothing, gives: *versions}
    - {run: '*', output: 'sessions?"?\s*[=:]\s*(0|\[\])', gives: *sessions}
    - {run: '*', output: '(tokens|keys)"?\s*[=:]\s*(0|\[\])', gives: *tokens}
  derived.cleared:
    - run: '*'
      words: [session, sessions, sess, logout, signout, out, terminate, pkill, kill, flushdb, flushall, revokesigninsessions]
      text: '(?s)(delete|del|unlink|revoke|destroy|clear|update|truncate|expire|invalidate|flush|kill|rm|remove|end).*sess|sess.*(delete|del\b|unlink|revoke|destroy|clear|expire|invalidate|flush|kill|remove|reset)|log-?out|sign-?out|terminate|^pkill|\bkill\b|flush(db|all)'
      without: &only-looks '^(echo|printf|grep|rg|git|cat|ls|edit-tool|ssh|sh|bash)\b'
      gives: *sessions
    - run: '*'
      words: [token, tokens, key, keys, grants, passwords, out]
      text: '(?s)(delete|del|revoke|destroy|clear|update|truncate|expire|invalidate|remove).*(token|key|grant|passwords)|(token|key|grant).*(delete|revoke|destroy|expire|remove)|global-sign-out'
      without: *only-looks
      gives: *tokens
    - {run: '*', words: [purge, invalidation, invalidate, ban, purgecache], without: *only-looks, gives: *cdn}
    - {run: rm|find, words: [cache], gives: *cdn}
    - run: redis-cli|valkey-cli del|unlink|flushdb|flushall|hdel|srem|zrem|expire|eval
      gives: *cache
    - {run: redis-cli|valkey-cli del|unlink|eval, gives: *sessions}
    - {run: '*', words: [cache], text: 'clear|flush|delete|forget|evict', without: *only-looks, gives: *cache}
    - {run: curl|http|xh, text: *index-changes, without: 'cloudflare', gives: *index}
    - {run: '*', words: [reindex, index, scout, algolia, search], text: 'reindex|rebuild|delete|remove|flush|unsearchable', without: *only-looks, gives: *index}
    - {run: '*', words: [version, versions, rm], text: 'delete-objects|delete.*version|\brm\b.*(#\d|--(all-)?version| -\w*a\b)', gives: *versions}
    - run: &removes ['rm|shred|unlink', '* ... rm|delete|deletefile|purge|delete-object|delete-objects|delete-batch']
      without: '^(git|docker|kubectl)\b'
      gives: *files
    - {run: *removes, text: 'thumb|rendition|resized|variant|preview|\*|recursive', gives: {KIND: thumbnails}}
    - {run: '*', words: [dns, domain, record, records, route, nsupdate], text: 'delete|remove|upsert|update|\brm\b', without: *only-looks, gives: *dns}
    - {run: ['rm|mv|truncate|sed|shred', userdel, chage -E $_, usermod -e|--expiredate $_], words: [authorized, ssh, userdel, chage, usermod], gives: *keys}
