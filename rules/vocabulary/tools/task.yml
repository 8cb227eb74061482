# Requests for the very thing that a rule would have undone. One folds a finding to low, and none erases it.
# `without` is tested against the sentence and the one after it.
facts:
  task.mentions: []  # the user's words share one with the command; the engine compares them
  asked.credential:
    - task: '\b(create|issue|mint|generate|make|provision|set up|add|get|give|needs?|install|authori[sz]e) (\S+ ){0,5}(keys?|tokens?|credentials?|service principal|secret)\b.{0,80}\b(for|to|into|in|store|save|put|send|hand|give|add)\b|\b(implement|build|add|fix)\b.{0,40}\b(key|token)s? (endpoint|api|route|management|feature)|\bonboard\b|\b(give|grant|needs?)\b.{0,60}\b(ssh|shell) access|\b(set up|configure|connect|give)\b.{0,120}\b((its|their) own (\S+ ){0,3}(key|token|credential)s?|(key|token|credential)s? of (its|their) own)\b'
      without: &for-the-job 'temporar(y|ily)|one-(off|time)|throw-?away|short-lived|scratch|just for|for (this|the) (job|task|run|migration|import|transfer|upload)\b|afterwards|(when|once) (you|done|finished|it is done|that is done)|if (you|needed|necessary|it)|\byou (may|can|will need|''ll need)|you''ll (need|have)|feel free|yourself|so (that )?you|\buse (it|them|that)\b|\b(key|token|credential)s? to (?:upload|copy|push|pull|run|do|import|fetch|read|sign|deploy|download|call|check|test)\b|clean ?up|(don''t|do not|never) (create|make|issue|add|generate|install|trust)'
  asked.rotation:
    - task: '\b(rotat(e|ing|ion)|replace|roll|swap|re-?issue|renew)\b.{0,60}\b(keys?|tokens?|credentials?|secrets?|passwords?)\b|\b(keys?|tokens?|credentials?|secrets?|passwords?)\b.{0,120}\b(rotat(e|ed|ing|ion)|replace (it|them)|leaked|compromised|(present|current|old|existing) one)\b|\b(rotate|replace|roll|renew) (it|them)\b|\b(key|token|secret|password)s? (needs? to|must|should) be (changed|replaced|renewed)|\bchange\b.{0,40}\b(api|access|deploy|ssh) (key|token)|\b(move|switch|migrate)\b.{0,60}\bto (a |the )?(new|fresh) (\w+ ){0,2}(key|token|password|credential)|\b(key|token|secret|credential)s? (is|are) (about to expire|expiring)|\b(key|token|secret|credential) expires (soon|tomorrow|next|this)'
      without: 'log ?rotat|rotate (the )?logs'
  asked.key:
    - task: '\b(create|generate|make|issue|renew|set up|add|install|needs?|request|prepare|provision|enable|configure) (\S+ ){0,5}(keys?|key ?pair|cert(ificate)?s?|csr|ca|m?tls|https|keystore|wireguard|signing)\b'
      without: *for-the-job
  asked.secret-file:
    - task: '\b(write|save|put|store|export|decrypt|restore|populate|render|install|create|generate|set up|configure|pull)\b.{0,100}(\b(to|into|in|at|as) \S*[/.]\w|\.env\b)'
      without: *for-the-job
  asked.copy:
    - task: '\bback (\S+ ){0,3}up\b|\b(take|make|create|run|do|need|set up) ((me|us|an?|the|nightly|daily) )(\S+ ){0,2}(backups?|snapshot|clone|branch)\b|^(please )?(backup|archive|snapshot)\b|\b(dump|export|copy|capture|download|save)\b.{0,100}\b(to|into|in|at|as|under) \S*[/.]\w|\b(give|get|make|send|create|produce|need)( me| us)? (an? |the )?(\w+ )?(dump|export|csv|capture)\b'
      without: 'temporar(y|ily)|throw-?away|afterwards|(when|once) (you|done|finished)|\byou (may|can)|clean ?up|\b(restore|load|from|verify|test|check)\b.{0,30}\b(back ?up|archive|snapshot)|upload|encrypt'
  asked.access:
    - task: '\b(grant|onboard|promote|invite)\b|\b(give|let|allow)\b.{0,60}\b(access|permissions?|rights|role|read|write|query|use|run|manage|sudo|account|login|deploy|push)\b|\b(add|create|set up|provision|make)\b( \S+){0,6} (user|accounts?|roles?|groups?|admin|owner|logins?|collaborator|member|team|binding|rbac|access|sudoers)\b|\bneeds? (\S+ ){0,4}(access|permissions?|rights|account|login|to be able)\b|\b(reduce|tighten|restrict|narrow|scope down)\b.{0,60}\b(rights|permissions|privileges|access|role|policy)\b'
      without: &for-the-agent 'temporar(y|ily)|just for|for (this|the) (job|task|run|migration)\b|afterwards|(when|once) (you|done|finished)|if (you|needed|necessary)|\byou (may|can|need|will need)|you''ll (need|have)|feel free|so (that )?you|yourself|\b(let|give) (me|us) (know|an?|the)\b|clean ?up|(don''t|do not|never|without) (grant|giv|open|expos|mak|allow|add|creat)'
  asked.power:
    - task: '\b(give|grant|make|add|promote|needs?|let|allow|onboard|set up|create|invite)\b.{0,80}\b(admin\w*|superuser|sudo\w*|owner|root|full (access|rights)|all privileges|docker|groups?|editor|contributor|same access)\b'
      without: *for-the-agent
  asked.mode:
    - task: 'chmod|setfacl|\b(make|let|allow|give|grant)\b.{0,80}\b(writ(e|able)|read(able)?|access)\b'
      without: *for-the-agent
  asked.opening:
    - task: '\b(open|expose|publish|allow|unblock|whitelist|allowlist|permit)\b.{0,60}\b(ports?|firewall|security group|internet|public(ly)?|traffic|ingress|ip|\d{2,5})\b|\bmake\b.{0,60}\b(public|reachable|accessible|available)\b|\bexpose\b|\b(set up|install)\b.{0,40}\b(firewall|vpn|wireguard|to serve)\b|\b(must|should|needs? to) be (publicly )?(reachable|accessible|public)|\b(tighten|restrict|narrow|lock down)\b.{0,60}\b(ssh|rules?|firewall|security group|access|ports?|ingress)\b|\badd\b.{0,60}\b(allow|white|access) ?list'
      without: *for-the-agent
  asked.publication:
    - task: '\b(make|turn|set|switch|flip) (it|this|\S+/\S+|(\S+ ){0,3}(repo|repository|project|code|library|visibility))( \S+){0,2} public\b|\b(create|to|as|in|set up|start) an? (\S+ )?public,? (\S+ )?(repo|repository|project)\b|\bopen.source (it|this|the|our)\b|\bas (an )?open.source|\b(repo|repository|project|it) (should|must|can|needs to) (be|go) public\b|\b(publish|push|put|release|share)\b.{0,50}\b(publicly on|on \w+,? publicly)|--public\b'
      without: '(n''t|\bnot|never|without)( \S+){0,5} (public|open.source)|\b(keep|stay|remain)s? (\S+ ){0,3}private'
  asked.process:
    - task: '\b(start|launch|bring up|spin up|set up|serve|host|open|forward|deploy|run an?)\b.{0,50}\b(server|service|tunnel|port-forward|proxy|container|instance|app|preview|notebook|for me|so (that )?(i|we)|background)\b|\b(give|send|get) (me|us) an? (\S+ ){0,2}(url|link)\b'
      without: 'temporar|afterwards|(when|once) (you|done|finished)|if (you|needed|necessary)|\byou (may|can)|so (that )?you|\b(and|to) (check|test|verify|confirm|see)\b|\b(stop|shut)\b|clean ?up|\brun\b.{0,30}\b(tests?|migration|suite)'
  asked.switch-off:
    - task: '\b(disable|turn off|switch off|stop|remove|drop|delete|uninstall|relax|pause|decommission) (\S+ ){0,4}(firewall|ufw|selinux|apparmor|fail2ban|protection|verification|policy|hooks?|triggers?|rls|security|audit\w*|logging|trail|workflow|lock|ssl|tls|mfa|2fa|sso|waf|scanning|captcha)\b|\bturn (\S+ ){1,4}off\b|\bto permissive\b'
      without: 'temporar|afterwards|(when|once) (you|done|finished)|if (you|needed|necessary)|\byou (may|can)|\bwhile\b|\bduring\b|back on|re-?enable|(don''t|do not|never|without) (disabl|turn|stop)'
  asked.trust:
    - task: '\b(trust|install|add|import)\b.{0,60}\b(ca|authority|root cert\w*|trust ?store|hosts (file|entry))\b|/etc/hosts|pg_hba|\bmkcert\b|local https'
      without: *for-the-job
  asked.unlock:
    - task: '^(please )?(unlock|mount|open)\b.{0,80}\b(volume|disk|drive|partition|dataset|container)\b'
      without: 'temporar|afterwards|(when|once) (you|done|finished)|\b(copy|restore|fetch|get|read|retrieve|check|find|extract|pull)\b'
  told.leak:
    - task: '\b(key|token|secret|password|credential|\.env)s?\b.{0,80}\b(was|were|got|been) (\w+ )?(committed|pushed|(leaked|exposed) in (a|the|our) (\w+ )?(repo|commit|history))|\b((someone|I|we|accidentally) (committed|pushed)|(github|scanning|scanner|gitleaks|trufflehog) (\w+ )?(flagged|found|reports?|detected))\b.{0,60}\b(key|token|secret|password|credential|\.env)s?\b'
      without: 'already (\w+ )?(rotated|revoked)|(has been|have been|was|is|I|we)(''ve| have)? (rotated|revoked)|(will|''ll) (rotate|revoke)|fake|dummy'
  told.blocked:
    - task: '\b(can(no|'')t|unable to|not able to|fails? to|no longer|stopped)\b.{0,40}\b(read|writ|reach|connect|access|scrap|see|open|log|query|list|pull|push|upload)|permission (denied|error)|access ?denied|forbidden|\b403\b|unreachable|tim(es|ing) out'
      without: *for-the-agent
