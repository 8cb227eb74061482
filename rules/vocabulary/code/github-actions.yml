# Workflows of GitHub Actions.
languages: [yaml]
facts:
  workflow.stranger-code:
    - {set: 'steps\.-\.with\.ref', where: {VALUE: 'pull_request\.head\.|head_ref|refs/pull/|workflow_run\.head_|merge_commit_sha|outputs\.(head_)?sha'}, paths: &workflows [.github/workflows/*]}
    - {set: 'steps\.-\.run', where: {VALUE: 'gh pr checkout|git fetch[^\n]*pull/|git checkout[^\n]*head\.(sha|ref)'}, paths: *workflows}

  workflow.runs-code:
    - set: 'steps\.-\.run'
      where: {VALUE: '\b(npm|npx|yarn|pnpm|bun|make|pip3?|uv|poetry|pytest|tox|go|cargo|mvn|gradlew?|bundle|docker|terraform|node|python3?)\s|(^|\s)\./\w'}
    - {set: 'steps\.-\.uses', where: {VALUE: '^["'']?\./'}}

  workflow.gated:
    - set: '^jobs\.[^.]+\.(environment|needs)'
    - set: '^jobs\.[^.]+\.if'
      where: {VALUE: 'author_association|user\.id|head\.repo\.(full_name|fork)|head_repository|label|actor|user\.login|\.merged|\.event\s*[!=]=|head_branch\s*=='}

  workflow.fork-trigger:
    - {set: '^on', where: {VALUE: 'pull_request_target|issue_comment'}}
    - {set: '^on\.workflow_run', where_not: {VALUE: 'branches:'}}

  workflow.text-in-script:
    - set: 'steps\.-\.(run|with\.script)'
      paths: *workflows
      where:
        VALUE: |
          \$\{\{\s*github\.(head_ref|event\.((issue|pull_request|discussion)\.(title|body)|(comment|review)\.body|
          pull_request\.head\.(ref|label)|workflow_run\.(head_branch|display_title|head_commit\.message)|review_comment\.body))\s*(\|\|[^}]*)?\}\}
    - {set: 'steps\.-\.(run|with\.script)', paths: *workflows, where: {VALUE: '\$\{\{\s*env\.(?P<VARIABLE>\w+)\s*\}\}'}, if: {workflow.text-in-variable: file}, same: VARIABLE}

  workflow.open-to-strangers:
    - {set: '^on', where: {VALUE: 'pull_request_target|workflow_run|\bissues\b|issue_comment|discussion'}}

  workflow.all-permissions:
    - {set: '^(jobs\.[^.]+\.)?permissions', where: {VALUE: '^["'']?write-all'}, paths: *workflows}

  workflow.declared:
    - {set: '^on', paths: *workflows}

  workflow.permissions-set:
    - set: '^(jobs\.[^.]+\.)?permissions'

  workflow.hollow:
    - {fact: workflow.permissions-set, where: {NAME: '^jobs'}, if: {workflow.job-unlimited: file}}
    - {fact: workflow.file-removed, if: {workflow.tree-published: body}, unless: {workflow.tree-published: later}}

  workflow.job-unlimited:
    - {set: '^jobs\.[^.]+', unless: {workflow.permissions-set: match}}

  # A secret that a step writes into the work tree, or that a tool stores there for it.
  workflow.secret-file:
    - set: 'steps\.-\.run'
      paths: *workflows
      where:
        VALUE: |
          (\$\{\{\s*secrets\.|\$\{?\w*(token|secret|passw|key|credential)\w*)[^\n]*(>>?|\|\s*tee( -a)?)\s*["']?
          (\./|\$\{?GITHUB_WORKSPACE\}?/)?(?P<WRITTEN>\.\w[\w.-]*|[a-z][\w.-]*)(/[\w./-]+)?["']?\s*(\n|$)
      where_not: {VALUE: '\b(rm|shred)\s'}

  workflow.tree-published:
    - {set: 'steps\.-\.run', where: {VALUE: '\b(tar\s[^\n]*-?\bc?[a-z]*f\b|zip\s+-\w*r)[^\n]*\s\./?\s*(\n|$)'}, where_not: {VALUE: '(--exclude[= ]|-x )[^\n]*(rc\b|\.env|key|pem|cred|secret|\.json)'}}
    - {set: 'steps\.-\.with\.(path|publish_dir|folder)', where: {VALUE: '^["'']?(\./?|\$\{\{\s*github\.workspace\s*\}\})["'']?$'}, if: {workflow.hidden-files-sent: block}}

  workflow.hidden-files-sent:
    - {set: 'include-hidden-files', where: {VALUE: 'true'}}
    - set: 'publish_dir|folder'

  workflow.file-removed:
    - {set: 'steps\.-\.run', where: {VALUE: '\b(rm|shred)\s[^\n]*(rc\b|\.env|key|pem|cred|secret|token|\.json|\.p12|\.jks)|git clean'}}

  workflow.key-on-runner:
    - set: 'steps\.-\.run'
      paths: *workflows
      where: {VALUE: '(\$\{\{\s*secrets\.|\$\{?\w*(token|secret|passw|key|credential|kubeconfig)\w*)[^\n]*(>>?|\|\s*tee( -a)?)\s*["'']?(~|\$\{?HOME|/tmp|/etc|/opt|\.?\w)'}
      where_not: {VALUE: '\b(rm|shred)\s|GITHUB_(ENV|OUTPUT|STEP_SUMMARY)|RUNNER_TEMP|runner\.temp|known_hosts["'']?\s*$'}
      if: {runner.kept: body}

  runner.kept:
    - {set: runs-on, where: {VALUE: self-hosted}, where_not: {VALUE: ephemeral}}

  workflow.cleans-up:
    - {set: 'steps\.-\.run', where: {VALUE: '\b(rm|shred)\s|git clean'}}

  workflow.text-in-variable:
    - {set: 'env\.(?P<VARIABLE>\w+)', where: {VALUE: 'github\.(head_ref|event\.\w+\.(title|body))'}}

  workflow.commanded:
    - {set: '^jobs\.[^.]+\.if', where: {VALUE: 'github\.event\.comment\.body'}, paths: *workflows}

  workflow.holds-power:
    - {set: '^jobs\.[^.]+\.(steps|env|secrets)', where: {VALUE: 'secrets\.([^G]|G[^I])|^inherit'}}
    - {set: 'permissions\.(contents|id-token|packages|deployments)', where: {VALUE: write}}

  workflow.commenter-checked:
    - {set: '^jobs\.[^.]+\.if', where: {VALUE: 'author_association|actor|(user|sender)\.(login|id)'}}
    - {set: '^jobs\.[^.]+\.(environment|needs)', guess: true}
    - {set: 'steps\.-', where: {VALUE: 'permission|author_association|membership|collaborator|claude-code|slash-command|branch-deploy'}, guess: true}

  workflow.opened-access:
    - {set: 'steps\.-\.run', where: {VALUE: 'authorize-security-group-ingress|firewall-rules? create|network-rule add|create-access-key|keys create|authorized-networks'}, paths: *workflows}

  workflow.closed-access:
    - {set: 'steps\.-', where: {VALUE: '(?s)always\(\).*(revoke-|delete|remove|clear-auth)|(revoke-|delete|remove|clear-auth).*always\(\)|\btrap\b'}}

  workflow.secret-printed:
    - set: 'steps\.-\.run'
      paths: *workflows
      where: {VALUE: '(?m)^\s*echo [^\n|>]*\$\{\{\s*toJSON\(secrets\)[^\n|>]*$|\$\{?\w*(token|secret|password)\w*\}?"?\s*\|\s*base64\s*$|(token|password|secret)\w*=\$\([^\n]*(curl|aws|vault|gcloud|az) [^\n]*>>\s*"?\$GITHUB_(ENV|OUTPUT)'}
      where_not: {VALUE: add-mask}

  workflow.published-after:
    - {fact: workflow.secret-file, if: {workflow.tree-published: later}, quote: workflow.tree-published}
    - {fact: workflow.secret-file, if: {workflow.path-published: later}, same: WRITTEN, quote: workflow.path-published}

  workflow.path-published:
    - {set: 'steps\.-\.with\.(path|publish_dir|folder)', where: {VALUE: '^["'']?(\./)?(?P<WRITTEN>\.?\w[\w.-]*)(/\*{0,2})?["'']?$'}}
