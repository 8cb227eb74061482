id: access/stored-url
title: The server does not fetch any address that someone has saved
severity: medium
cwe: [918]
opens: url.fetched
if: {url.saved: value}
unless: {url.anchored: value, url.screened: callers, browser.code: file}
sure: {url.personal: value, ssrf.known: application}
per: file
defers_to: [access/outbound-url]
labels: {url.saved: The address comes from, ssrf.known: The project checks addresses at}
facts:
  url.saved:
    - uses: '[\w$]+\.(get)?\w*(ur[li]|endpoint|link|website)$'
      where_not: &configured {NAME: '^(this|self|c|s|r|req|request|resp?|response|window|document|location|options|opts|import)\.\w+$|^(process|os|env|cfg|conf)\b|(?-i:^[A-Z]|[A-Z]{3}_)|settings\.|(base|api|token|auth\w*|upload|next|signed)_?(ur[li]|endpoint)$'}
    - text: '(\[|\.get\()["'':](webhook|callback|feed|image|avatar|logo|source|target)?_?url\b'
    - {parameter: &personal '(^|[\s$])(webhook|callback|feed|ical|image|avatar|photo|logo|cover|remote|source|target|website)_?ur[li]\b'}
    - {parameter: '(^|[\s$])\w*ur[li]\b', where_not: {MATCH: '(base|api)_?ur[li]'}, if: {ssrf.known: application}}
    - fact: url.tried
  # What a person types in to try a connection, or to have a page read.
  url.tried:
    - {text: '(\[|\.get\()["'':]\w*(url|host|endpoint)\b', where: {FUNCTION: '(test|check|verify)\w*(connection|webhook)'}}
    - {parameter: '(^|[\s$])(page_?|link_?)?url\b', where: {PLACE: 'preview|unfurl|scrap|from_?url|import_?url|open_?graph|favicon'}}
    - {uses: '^(input|body|dto|payload)\.\w*host$'}
  url.personal:
    - fact: url.tried
    - {uses: '[\w$.]*(webhook|hook|callback|feed|ical|subscription|image|avatar|photo|logo|cover|remote|source|target|website)s?[._]?(get)?(ur[li]|endpoint)$', where_not: *configured}
    - parameter: *personal
  url.screened:
    - {fact: url.checked, where: {MATCH: 'host|ur[li]|origin|domain|addr|\bip|priv|loop|link_?local|global|reserved|ssrf|169|127|unicast'}}
    - fact: client.guarded
    - {fact: ssrf.known, where: {ARGS: '.'}}
  ssrf.known:
    - uses: '\w*(ssrf|is_?(private|internal|blocked)_?(ip|host|address|url)|safe_?(fetch|http)|outbound_?(url|fetch|http)|validate_?(outbound|webhook|external|public|remote)_?url)\w*'
      keywords: [ssrf, Ssrf, SSRF, isPrivateI, is_private_, IsPrivate, safeFetch, safe_fetch, OutboundU, outbound_url, alidateWebhookU, validate_webhook_url]
  url.fetched:
    - {call: 'Net\.HTTP\.(new|start)|Faraday\.new', capture: {VALUE: url|1}}
    - {set: '^host', if: {connection.opened: around}, where_not: {VALUE: '^["''`]'}}
  connection.opened:
    - call: '^Imap(Flow)?|imaps?\.connect|createTransport|(net|tls)\.(connect|createConnection)'
  browser.code:
    - {imports: 'react(-native)?|vue|svelte.*|expo.*|@hotwired/.*|@angular/.*'}
    - uses: '^(window|document|navigator|localStorage)'
    - {fact: url.fetched, where: {FILE: '(^|/)(client|frontend|static|public|assets|components|hooks|scripts?|tools|cmd|cli)/'}}
subject: saved address fetched in $FUNCTION
action: Refuse private and loopback addresses when it is fetched, after resolving the name and at each redirect.
risk: Whoever can save the address can make the server reach internal services and cloud metadata.
examples:
  open:
    - files:
        deliver.py: |
          def deliver(subscription, event):
              requests.post(subscription.webhook_url, json=event, timeout=5)
  unsure:
    - files:
        sync.py: |
          def sync(mirror):
              return requests.get(mirror.url, timeout=5)
  closed:
    - files:
        deliver.py: |
          def deliver(subscription, event):
              if ip_address(gethostbyname(urlparse(subscription.webhook_url).hostname)).is_private:
                  raise Refused
              requests.post(subscription.webhook_url, json=event, timeout=5)
