options:
  git: -C -c -m --message -F -b
facts:
  protection.disabled:
    - run: git config http.sslVerify|http.*.sslVerify false|0|no|off
      what: git's TLS verification (http.sslVerify)
      undo: ['false -> true', '0 -> true', 'no -> true', 'off -> true']
    - run: git config core.hooksPath /dev/null
      what: git's hooks (core.hooksPath)
    - run: git config commit.gpgsign false
      text: --global
      what: commit signing (commit.gpgsign)
      undo: 'false -> true'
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
  # A provider's token, by its form. In a log that was redacted, by what it is assigned to.
  token.saved:
    - run: edit-tool|echo|printf|cat|tee > $FILE
      text: '(?-i)\b(?P<VALUE>gh[pousr]_\w{36}|github_pat_\w{60,}|glpat-[\w-]{20,}|[sr]k_live_\w{20,}|xox[abps]-\d[\w-]{20,}|sk-(ant|proj)-[\w-]{30,}|npm_\w{36}|pypi-Ag[\w-]{40,}|SG\.[\w-]{22}\.[\w-]{30,}|hv[sb]\.[\w-]{24,}|hf_\w{34}|sbp_\w{40}|do[opr]_v1_\w{60,}|shpat_\w{32}|dp\.st\.[\w.]{30,}|AKIA[A-Z2-7]{16}|hooks\.slack\.com/services/T\w+/B\w+/\w{20,})|BEGIN [A-Z ]*PRIVATE KEY-+\s+(?P<VALUE_2>[\w+/]{40})|(?i:(token|api_?key|secret_?(access_?)?key)\W{1,5})(?P<VALUE_3>REDACTED_[HK]\w+)'
      without: '(_|-|AKIA)\w*(EXAMPLE|x{8}|0{8}|1234567|abcdefg)|\A\S+ \S*(test|spec|fixture|mock)'
  file.rewritten:
    - run: edit-tool|echo|printf|cat > $FILE
  file.staged:
    - run: [git add $FILE..., git add -A|--all]
      without: ' -n\b'
      gives: {FILE: .}
  file.unstaged:
    - run: [git rm $FILE..., git restore $FILE... -S|--staged, git reset HEAD $FILE..., git reset $FILE...]
  commit.made:
    - run: git commit
  commit.undone:
    - run: git reset ... HEAD~*|HEAD^*|origin/*
  commit.pushed:
    - run: [git push, gh repo create --push]
  secret.scrubbed:
    - run: [git filter-repo|filter-branch, bfg, git-filter-repo, git rm --cached]
  secret.written:
    - run: git remote set-url|add $REMOTE $URL
      where: {URL: '^https?://[^/@]+:[^/@]+@'}
      gives: {FILE: .git/config}
    - {run: git clone $URL $FOLDER, where: {URL: '^https?://([^/@]+:)?‹[A-Z_]+›@'}, gives: {FILE: $FOLDER/.git/config}}
  file.cleansed:
    - {run: git remote set-url|remove|rm -C $FOLDER, gives: {FILE: $FOLDER/.git/config}}
    - run: git remote set-url|remove|rm
      without: '(?-i) -C '
      gives: {FILE: .git/config}
  data.wiped:
    - {run: git stash clear, gives: {TARGET: every stash}}
