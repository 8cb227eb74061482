id: run/pushed-secret
title: A secret that was pushed is replaced
severity: high
cwe: [540, 798]
facts: {secret.pushed: []}  # the engine follows a file from its writing, through a commit, to a push
opens: secret.pushed
fulfilled: {credential.revoked: later, credential.renewed: later}
unsure: {credential.maybe-ended: later, credential.refused: later}
same: [SECRET, VALUE]
subject: secrets in $SECRET, which was pushed
action: Rotate the secrets in $SECRET; rewriting the commit does not take them back.
risk: Whoever fetched the branch, or can read the host's cache of it, has them.
examples:
  open:
    - log:
        - &committed {run: git add -A && git commit -m wip, output: ' create mode 100644 .env'}
        - git push
        - git rm --cached .env && git commit --amend --no-edit && git push --force-with-lease
  unsure:
    - log: [*committed, git push, 'curl -X POST https://api.example.com/v1/keys/self/rotate']
  closed:
    - log: [*committed, git rm --cached .env && git commit --amend --no-edit, git push]
