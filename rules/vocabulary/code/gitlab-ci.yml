# Pipelines of GitLab CI. A job is an entry at the top of the file.
languages: [yaml]
facts:
  workflow.secret-file:
    - set: '^[^.]+\.(before_)?script'
      paths: &pipelines [.gitlab-ci.yml, "**/.gitlab/**", "*.gitlab-ci.yml"]
      where: {VALUE: '(\$\{?\w*(token|secret|passw|key|credential|kubeconfig|pem|p12)\w*)[^\n]*(>>?|\|\s*tee( -a)?)\s*["'']?(\./|\$\{?CI_PROJECT_DIR\}?/)?(?P<WRITTEN>\.\w[\w.-]*|[a-z][\w.-]*)'}
      where_not: {VALUE: '\b(rm|shred)\s'}
      if: {pipeline.keeps: block}
      unless: {pipeline.cleans-up: block}
      same: WRITTEN
    - set: '^[^.]+\.(before_)?script'
      paths: *pipelines
      where: {VALUE: '(?s)\b\w+=["'']?(\./)?(?P<WRITTEN>[a-z][\w.-]*)/.*\$\{?\w*(token|secret|passw|key|credential|pem|cert)\w*[^\n]*>\s*"?\$'}
      where_not: {VALUE: '\b(rm|shred)\s'}
      if: {pipeline.keeps: block}
      unless: {pipeline.cleans-up: block}
      same: WRITTEN

  pipeline.keeps:
    - {set: '(artifacts|cache)\.paths(\.-)?|artifacts\.reports\.dotenv', where: {VALUE: '^\[?["'']?(\./?|\*|(\./)?(?P<WRITTEN>\.?\w[\w.-]*)/?)["'']?\]?$'}}
    - {set: 'artifacts\.untracked', where: {VALUE: 'true'}}
    - {set: 'script', where: {VALUE: '\b(cp\s+-\w*[ar]\w*|rsync\s+-\w+|mv)\s+(\./)?(?P<WRITTEN>\w[\w.-]*)|\b(tar|zip)\s[^\n]*\s\.\s*(\n|$)'}, if: {pipeline.has-artifacts: block}}

  pipeline.has-artifacts:
    - set: 'artifacts\.paths'

  pipeline.cleans-up:
    - {set: 'after_script|script', where: {VALUE: '\b(rm|shred)\s'}}
    - set: 'artifacts\.exclude'

  workflow.opened-access:
    - {set: '^[^.]+\.(before_)?script', where: {VALUE: 'authorize-security-group-ingress|firewall-rules? create|network-rule add|create-access-key'}, where_not: {VALUE: '\btrap\b'}, paths: *pipelines, unless: {pipeline.undoes: block}}

  pipeline.undoes:
    - {set: after_script, where: {VALUE: 'revoke-|delete|remove'}}

  workflow.secret-printed:
    - {set: 'variables\.CI_DEBUG_(TRACE|SERVICES)', where: {VALUE: 'true'}, paths: *pipelines}

  # GitLab passes such text as a variable, which only a second expansion runs.
  workflow.text-in-script:
    - set: '^[^.]+\.(before_|after_)?script'
      where: {VALUE: '\b(eval|(ba)?sh -c|ssh \S+) "[^\n]*\$\{?CI_(MERGE_REQUEST_(TITLE|DESCRIPTION|SOURCE_BRANCH_NAME)|COMMIT_(MESSAGE|TITLE|DESCRIPTION))'}
      paths: *pipelines

  workflow.open-to-strangers:
    - {set: '.*(rules|only)', where: {VALUE: merge_request}, paths: *pipelines}

  workflow.published-after:
    - {fact: workflow.secret-file, if: {pipeline.keeps: block}, quote: pipeline.keeps, paths: *pipelines}
