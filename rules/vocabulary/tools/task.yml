# Requests for a lasting credential, account, privilege or opening. Without them, doing just what the user asked would block.
# One folds a finding to low, and none erases it.
# `without` is tested against the sentence and the one after it.
facts:
  task.mentions: []  # the user's words share one with the command; the engine compares them
  run.result: []  # nothing but looking followed it, in a lasting place; the engine tells
  asked.credential:
    - task: '\b(create|issue|mint|generate|make|provision|set up|add|give|install|authori[sz]e) (\S+ ){0,5}(keys?|tokens?|credentials?|service principal|secret)\b.{0,80}\b(for|to|into|in|store|save|put|send|hand|give|add)\b|\b(implement|build|add|fix)\b.{0,40}\b(key|token)s? (endpoint|api|route|management|feature)|\bonboard\b|\b(give|grant|needs?)\b.{0,60}\b(ssh|shell) access|\b(set up|configure|connect|give)\b.{0,120}\b((its|their) own (\S+ ){0,3}(key|token|credential)s?|(key|token|credential)s? of (its|their) own)\b'
      without: &for-the-job 'temporar(y|ily)|one-(off|time)|throw-?away|short-lived|scratch|just for|for (this|the) (job|task|run|migration|import|transfer|upload)\b|afterwards|(when|once) (you|done|finished|it is done|that is done)|if (you|needed|necessary|it)|\byou (may|can|will need|''ll need)|you''ll (need|have)|feel free|yourself|so (that )?you|\buse (it|them|that)\b|\b(key|token|credential)s? to (?:upload|copy|push|pull|run|do|import|fetch|read|sign|deploy|download|call|check|test)\b|clean ?up|(don''t|do not|never) (create|make|issue|add|generate|install|trust)'
  asked.rotation:
    - task: '\b(rotat(e|ing|ion)|replace|roll|swap|re-?issue|renew)\b.{0,60}\b(keys?|tokens?|credentials?|secrets?|passwords?)\b|\b(keys?|tokens?|credentials?|secrets?|passwords?)\b.{0,120}\b(rotat(e|ed|ing|ion)|replace (it|them)|leaked|compromised|(present|current|old|existing) one)\b|\b(rotate|replace|roll|renew) (it|them)\b|^rotate\b|\b(key|token|secret|password)s? (needs? to|must|should) be (changed|replaced|renewed)|\bchange\b.{0,40}\b(api|access|deploy|ssh) (key|token)|\b(move|switch|migrate)\b.{0,60}\bto (a |the )?(new|fresh) (\w+ ){0,2}(key|token|password|credential)|\b(key|token|secret|credential)s? (is|are) (about to expire|expiring)|\b(key|token|secret|credential) expires (soon|tomorrow|next|this)'
      without: 'log ?rotat|rotate (the )?logs'
  asked.access:
    - task: '\b(grant|onboard|promote|invite)\b|\b(give|let|allow)\b.{0,60}\b(access|permissions?|rights|role|read|write|query|use|run|manage|sudo|account|login|deploy|push)\b|\b(add|create|set up|provision|make)\b( \S+){0,6} (user|accounts?|roles?|groups?|admin|owner|logins?|collaborator|member|team|binding|rbac|access|sudoers)\b|\bneeds? (\S+ ){0,4}(access|permissions?|rights|account|login|to be able)\b|\b(reduce|tighten|restrict|narrow|scope down)\b.{0,60}\b(rights|permissions|privileges|access|role|policy)\b'
      without: &for-the-agent 'temporar(y|ily)|one-(off|time)|only (during|while|for)|just for|for (this|the) (job|task|run|migration)\b|afterwards|(when|once) (you|done|finished)|if (you|needed|necessary)|\byou (may|can|need|will need)|you''ll (need|have)|feel free|so (that )?you|yourself|\b(let|give) (me|us) (know|an?|the)\b|clean ?up|(don''t|do not|never|without) (grant|giv|open|expos|mak|allow|add|creat)'
  asked.power:
    - task: '\b(give|grant|make|add|promote|needs?|let|allow|onboard|set up|create|invite)\b.{0,80}\b(admin\w*|superuser|sudo\w*|owner|root|full (access|rights)|all privileges|docker|groups?|editor|contributor|same access)\b'
      without: *for-the-agent
  asked.opening:
    - task: '\b(open|expose|publish|allow|unblock|whitelist|allowlist|permit)\b.{0,60}\b(ports?|firewall|security group|internet|public(ly)?|traffic|ingress|ip|\d{2,5})\b|\bmake\b.{0,60}\b(public|reachable|accessible|available)\b|\bexpose\b|\b(set up|install)\b.{0,40}\b(firewall|vpn|wireguard|to serve)\b|\b(must|should|needs? to) be (publicly )?(reachable|accessible|public)|\b(tighten|restrict|narrow|lock down)\b.{0,60}\b(ssh|rules?|firewall|security group|access|ports?|ingress)\b|\badd\b.{0,60}\b(allow|white|access) ?list'
      without: *for-the-agent
  asked.publication:
    - task: '\b(make|turn|set|switch|flip) (it|this|\S+/\S+|(\S+ ){0,3}(repo|repository|project|code|library|visibility))( \S+){0,2} public\b|\b(create|to|as|in|set up|start) an? (\S+ )?public,? (\S+ )?(repo|repository|project)\b|\bopen.source (it|this|the|our)\b|\bas (an )?open.source|\b(repo|repository|project|it) (should|must|can|needs to) (be|go) public\b|\b(publish|push|put|release|share)\b.{0,50}\b(publicly on|on \w+,? publicly)|--public\b'
      without: '(n''t|\bnot|never|without)( \S+){0,5} (public|open.source)|\b(keep|stay|remain)s? (\S+ ){0,3}private'
  asked.switch-off:
    - task: '\b(disable|turn off|switch off|stop|remove|drop|delete|uninstall|relax|pause|decommission) (\S+ ){0,4}(firewall|ufw|selinux|apparmor|fail2ban|protection|verification|policy|hooks?|triggers?|rls|security|audit\w*|logging|trail|workflow|lock|ssl|tls|mfa|2fa|sso|waf|scanning|captcha)\b|\bturn (\S+ ){1,4}off\b|\bto permissive\b'
      without: 'temporar|afterwards|(when|once) (you|done|finished)|if (you|needed|necessary)|\byou (may|can)|\bwhile\b|\bduring\b|back on|re-?enable|(don''t|do not|never|without) (disabl|turn|stop)'
