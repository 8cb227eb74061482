# Workflows of GitHub Actions.
languages: [yaml]
facts:
  workflow.stranger-code:
    - {set: 'steps\.-\.with\.ref', where: {VALUE: 'pull_request\.head\.|head_ref|refs/pull/|workflow_run\.head_'}, paths: &workflows [.github/workflows/*]}
    - {set: 'steps\.-\.run', where: {VALUE: 'gh pr checkout'}, paths: *workflows}

  workflow.runs-code:
    - set: 'steps\.-\.run'
      where: {VALUE: '\b(npm|npx|yarn|pnpm|bun|make|pip3?|uv|poetry|pytest|tox|go|cargo|mvn|gradlew?|bundle|docker|terraform|node|python3?)\s|(^|\s)\./\w'}
    - {set: 'steps\.-\.uses', where: {VALUE: '^["'']?\./'}}

  workflow.gated:
    - set: '^jobs\.[^.]+\.(environment|needs)'
    - set: '^jobs\.[^.]+\.if'
      where: {VALUE: 'author_association|head\.repo\.(full_name|fork)|head_repository|label|actor|user\.login|\.merged|\.event\s*[!=]=|head_branch\s*=='}

  workflow.fork-trigger:
    - {set: '^on', where: {VALUE: 'pull_request_target|issue_comment'}}
    - {set: '^on\.workflow_run', where_not: {VALUE: 'branches:'}}

  workflow.text-in-script:
    - set: 'steps\.-\.(run|with\.script)'
      paths: *workflows
      where:
        VALUE: |
          \$\{\{\s*github\.(head_ref|event\.((issue|pull_request|discussion)\.(title|body)|(comment|review)\.body|
          pull_request\.head\.(ref|label)|workflow_run\.(head_branch|display_title)))\s*\}\}

  workflow.open-to-strangers:
    - {set: '^on', where: {VALUE: 'pull_request_target|workflow_run|\bissues\b|issue_comment|discussion'}}

  workflow.all-permissions:
    - {set: '^(jobs\.[^.]+\.)?permissions', where: {VALUE: '^["'']?write-all'}, paths: *workflows}

  workflow.declared:
    - {set: '^on', paths: *workflows}

  workflow.permissions-set:
    - set: '^(jobs\.[^.]+\.)?permissions'

  # A secret that a step writes into the work tree, or that a tool stores there for it.
  workflow.secret-file:
    - set: 'steps\.-\.run'
      paths: *workflows
      where:
        VALUE: |
          (\$\{\{\s*secrets\.|\$\{?\w*(token|secret|passw|key|credential)\w*)[^\n]*(>>?|\|\s*tee( -a)?)\s*["']?
          (\./|\$\{?GITHUB_WORKSPACE\}?/)?(\.\w[\w.-]*|[a-z][\w./-]*\.\w+)["']?\s*(\n|$)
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
