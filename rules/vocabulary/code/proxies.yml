# Reverse proxies whose settings are kept with the application.
languages: [text]
setup: [nginx.conf, "*/nginx.conf", "*/nginx/*.conf", "nginx/*.conf", Caddyfile, "*/Caddyfile"]
facts:
  body.limited:
    - {text: '^.*\b(client_max_body_size|max_size)\s+[1-9]', everywhere: true}

  throttle.applied:
    - {text: '^\s*(limit_req|rate_limit)\s', everywhere: true}

  # nginx takes the longest prefix, which inherits nothing from a shorter one beside it.
  guard.missed:
    - text: '^[ \t]*location\s+(=\s*|\^~\s*)?(?P<AREA>/[\w-]+)/[\w-][^{\n]*\{[^{}]*\b(proxy_pass|alias|root|fastcgi_pass)\b[^{}]*\}'
      where_not: {MATCH: '\b(auth_basic|auth_request|deny|internal|include)\b|health|static|assets|hook'}
      if: {location.guarded: file}
      same: AREA

  location.guarded:
    - text: '^[ \t]*location\s+(\^~\s*)?(?P<AREA>/[\w-]+)/?\s*\{[^{}]*\b(auth_basic_user_file|auth_request|deny\s+all)\b'
