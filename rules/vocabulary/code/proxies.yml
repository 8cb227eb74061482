# Reverse proxies whose settings are kept with the application.
languages: [text]
setup: [nginx.conf, "*/nginx.conf", "*/nginx/*.conf", "nginx/*.conf", Caddyfile, "*/Caddyfile"]
facts:
  body.limited:
    - {text: '^.*\b(client_max_body_size|max_size)\s+[1-9]', everywhere: true}

  throttle.applied:
    - {text: '^\s*(limit_req|rate_limit)\s', everywhere: true}
