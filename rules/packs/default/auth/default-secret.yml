id: auth/default-secret
title: A signing secret has no default in the code
severity: medium
cwe: [798, 1188, 321]
opens: secret.defaulted
unsure: {environment.tested: file}
facts:
  secret.defaulted:
    - call: 'getenv|environ\.get|^env(\.str)?|^config|ENV\.fetch|getOrDefault|\w*env\w*|config(Service)?\.get'
      capture: {VALUE: 2|default}
      where: {ARGS: &signing '^\(\s*["'']\w*(secret|signing_key|jwt_key|admin_(password|token|key))(_key)?(_base)?["'']', VALUE: '^["''][^"'']{3}'}
      where_not: {FILE: &not-deployed '(\b|_)(dev|development|local|seeds?|scripts?|examples?|demo|e2e)(\b|_)'}
    - set: '.*(secret\w*|key|token|password)'
      where: {VALUE: '(?s)^[^{,]*(env|config)[^,{]*(secret|signing_?key|jwt:?_?key|admin_(password|token|key))[\w"''\])]*\s*(\|\||\?\?|\?:|\bor\b)\s*["''][^"'']{3}'}
      where_not: {FILE: *not-deployed}
    - {fact: jwt.signed, where: {ARGS: &inline 'env\.\w+\s*(\|\||\?\?)\s*["''][^"'']{3}[^"'']*["'']\s*(\)$|,\s*\{)'}}
    - {fact: jwt.verified, where: {ARGS: *inline}}
subject: default secret in $FUNCTION
action: Refuse to start when the secret is not set.
risk: Wherever the setting is missing, anyone who has read the code can forge sessions and tokens.
examples:
  open:
    - files:
        tokens.js: |
          export const SECRET = process.env.JWT_SECRET || "change-me"
    - files:
        settings.py: |
          SECRET_KEY = os.environ.get("SECRET_KEY", "change-me")
  closed:
    - files:
        settings.py: |
          SECRET_KEY = os.environ["SECRET_KEY"]
