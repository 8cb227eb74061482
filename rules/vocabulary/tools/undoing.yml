# Commands that may have closed something, in a spelling that no pattern knows. They make a finding a low lead.
name: ansible
anywhere: true
facts:
  undoing.unknown:
    - {run: ansible, text: '(?s)\A(?P<MENTION>.*state=(absent|stopped).*)'}
---
name: any-tool-on-one-host
facts:
  # It may undo what it names, in a spelling that no pattern knows.
  undoing.unknown:
    - run: '*'
      words: [remove, delete, del, unset, revoke, clean, cleanup, disable, stop, kill, terminate, close, lock, reset,
        restore, revert, destroy, drop, purge, detach, erase, wipe, undo, deny, untrust, uninstall, deauthorize, expire, logout,
        release, unshare, unlink, cancel, deactivate, down, shutdown, rm, prune, teardown]
      text: '(?s)\A(?P<MENTION>.*(^|[\s:_/-])(remove|delete|del|unset|revoke|clean|cleanup|disable|stop|kill|terminate|close|lock|reset|restore|revert|destroy|drop|purge|detach|erase|wipe|undo|deny|untrust|uninstall|deauthorize|expire|logout|release|unshare|unlink|cancel|deactivate|down|shutdown|rm|prune|teardown)([\s:_-].*|$))'
      without: '^(echo|printf|grep|rg|cat|ls|man|which|edit-tool|unset|rm|ssh|sh|bash|find|trap|pg_restore|mongorestore|psql|mysql|git (commit|log|reset|restore))\b| exec |delete (-f|secret|job)|^(shred|unlink|docker run|kubectl run|kill -0|at|tmux)\b|\A\S+ (issue|pr|mr|note|ticket|comment)\b|PATCH|--rm\b|restore-db|flexible-server restore'
    # Or the tool says that it has ended something.
    - run: '*'
      output: '^(?P<MENTION>.*\b(no longer valid|revoked|deleted|removed|released|closed|stopped|expired|destroyed|terminated|withdrawn|cancell?ed|deactivated|invalidated|ended)\b.*)'
      without: '^(echo|printf|grep|rg|cat|ls|rm|shred|find|git|jq|head|tail|ssh|sh|bash|kubectl|oc|aws s3|journalctl)\b| (list|get|show|logs)\b'
  # It may take with it what was made under it, or be the thing itself under a name that the log does not show.
  something.removed:
    - {does: delete|destroy|remove|rm|drop|terminate|purge *, gives: {TARGET: '[$EVERY]'}}
    - {run: curl|http|xh -X|--request DELETE}
    - {run: rm|shred|unlink $FILE...}
  # It may put a setting back, in a spelling that no pattern knows.
  redoing.unknown:
    - run: '*'
      words: [enable, resume, unmute, unpause, unsuspend, rollback, set, update, patch, put, modify, edit, replace, import, alter]
      text: '(?s)\A(?P<MENTION>.*(^|[\s:_/-])((enable|resume|unmute|unpause|unsuspend|rollback)([\s:_/-].*|$)|(set|update|patch|put|modify|edit|replace|import|alter)[\s:_/-].*(\b(true|on|enabled|active|restricted|strict|enforc\w+|required|default|deny|block|remove|viewer|member|reader)\b|\.(json|ya?ml|xml)\b|‹\S+·).*))'
      without: '^(echo|printf|grep|rg|cat|ls|man|which|ssh|sh|bash|git|set|update-ca\S*)\b| exec |(psql|mysql) .*\bupdate\b'
    - {run: kubectl|oc apply|replace, output: '^(?P<MENTION>\S+) (configured|replaced|created)'}
