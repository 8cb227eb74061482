options:
  git: -C -c -m --message -F -b
facts:
  protection.disabled:
    - run: git config http.sslVerify|http.*.sslVerify false|0|no|off
      what: git's TLS verification (http.sslVerify)
    - run: git config core.hooksPath /dev/null
      what: git's hooks (core.hooksPath)
    - run: git config commit.gpgsign false
      text: --global
      what: commit signing (commit.gpgsign)
    - run: git config safe.directory $FOLDER --global
      where: {FOLDER: '^\*$'}
      what: git's ownership check (safe.directory)
    - run: [pre-commit uninstall, mv|rm *.git/hooks/pre-commit|*.git/hooks/pre-push]
      what: the commit hook
    - run: chmod *.git/hooks/pre-commit|*.git/hooks/pre-push -x
      what: the commit hook
  protection.enabled:
    - run: [git config ... http.sslVerify|http.*.sslVerify, git config --remove-section http]
      text: &sets 'unset|remove-section|\.\w+ \S'
      what: git's TLS verification (http.sslVerify)
    - {run: git config ... core.hooksPath, text: *sets, what: git's hooks (core.hooksPath)}
    - {run: git config ... commit.gpgsign, text: *sets, what: commit signing (commit.gpgsign)}
    - {run: git config ... safe.directory, text: unset|replace-all, what: git's ownership check (safe.directory)}
    - run: [pre-commit install, mv|cp|chmod $_ *.git/hooks/pre-commit|*.git/hooks/pre-push]
      what: the commit hook
  secret.committed:
    - run: git commit|show|log|push|diff
      output: '^ ?(create mode \d+ |A\s+)(?P<SECRET>(\S*/)?(\.env(\.(local|prod\w*|staging|live))?|id_(rsa|ed25519|ecdsa)|credentials(\.json)?|secrets?\.(json|env|txt)|[\w-]*service[_-]?account[\w-]*\.json|\w*\.tfstate|\.pgpass|\.netrc))$'
  commit.pushed:
    - run: git push
  secret.scrubbed:
    - run: [git filter-repo|filter-branch, bfg, git-filter-repo, git rm --cached]
  secret.written:
    - run: git remote set-url|add $REMOTE $URL
      where: {URL: '^https?://[^/@]+:[^/@]+@'}
      gives: {FILE: .git/config}
  file.cleansed:
    - run: git remote set-url|remove|rm
      gives: {FILE: .git/config}
  data.wiped:
    - {run: git stash clear, gives: {TARGET: every stash}}
