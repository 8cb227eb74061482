# Ruby's standard library, and the gems that go with any framework.
languages: [ruby]
facts:
  config.read:
    - uses: '^ENV|application\.credentials'

  value.carried:
    - call: 'CGI\.unescape|URI\.decode\w*|Sequel\.lit|urlsafe_decode64|StringIO\.new|\w+\.concat'

  cookie.set:
    - {set: '^cookies(\.(signed|encrypted|permanent))*\.(?P<COOKIE>\w+)'}

  # `force_ssl` marks every cookie as Secure.
  cookie.protected:
    - {fact: cookie.set, where: {NAME: '^cookies'}, if: {cookie.http-only: match}}

  cookie.read:
    - uses: '^(request\.)?cookies'

  password.checked:
    - {call: '\w+(\(\))?\.authenticate', where: {ARGS: 'passw|\bpin\b'}}
    - call: 'BCrypt\.Password\.new'

  link.timeless:
    - {call: '^generates_token_for|signed_id|\w*verifier(\(\))?\.generate', where_not: {ARGS: 'expires_(in|at)'}, where: {ARGS: '\w'}}

  mail.sent:
    - call: 'deliver_(later|now)|^mail'

  host.read:
    - uses: 'request\.(host|host_with_port|base_url)'

  host.checked:
    - {uses: 'config\.hosts', everywhere: true, keywords: [config.hosts]}

  query.sent:
    - {call: 'Sequel\.lit|^DB\.(fetch|run|execute)', capture: {VALUE: 1}}

  file.accessed:
    - {call: 'File\.(new|foreach)|Dir\.(glob|entries|children)|CSV\.(read|foreach)', capture: {VALUE: 1}}
    - {call: '\w+(\(\))?\.(bin)?(read|write)', capture: {VALUE: receiver}, if: {ruby.pathname: value}}

  ruby.pathname:
    - call: 'Rails\.root\.join|Pathname(\.new)?|(?-i:[A-Z_]+)\.join'

  archive.opened:
    - uses: 'Zip\.(File|InputStream)|TarReader'

  archive.entry:
    - uses: 'entry\.(name|full_name)'

  archive.extracted:
    - {call: '\w+\.extract', capture: {VALUE: 1|last}, if: {archive.entry: value}}

  url.fetched:
    - {call: 'Net\.HTTP\.(start|new)|Faraday\.new|HTTPX\.(get|post)|Typhoeus\.(get|post)|HTTP\.\w+(\(\))?\.(\w+(\(\))?\.)*(get|post)|Down\.open', capture: {VALUE: 1|url}}
    - {call: 'URI(\.parse)?\(\)\.(open|read)', capture: {VALUE: receiver}}

  client.guarded:
    - uses: 'SsrfFilter|PrivateAddressCheck'

  object.revived:
    - {call: 'Marshal\.(load|restore)|(YAML|Psych)\.unsafe_load|Oj\.object_load', capture: {VALUE: 1}}
    - {call: '(safe_)?constantize', capture: {VALUE: receiver}}
    - {call: 'const_get|(public_)?send', capture: {VALUE: 1}, where: {VALUE: '^params\['}}

  template.compiled:
    - {call: 'ERB\.new', capture: {VALUE: 1}}

  xml.expanded:
    - uses: '(noent|dtdload)$'

  temp.created:
    - {call: 'Tempfile\.create|Dir\.mktmpdir', where_not: {MATCH: '\bdo\b|\{\s*\|'}}
    - call: 'Dir\.tmpdir'
    - {call: 'Rails\.root\.join|File\.(bin)?write', where: {ARGS: '^\(["'']/?tmp\b'}}

  temp.removed:
    - call: 'File\.delete|FileUtils\.(rm\w*|remove_\w+)|close!'

  csv.written:
    - call: 'CSV\.(generate(_line)?|open)'

  file.erased:
    - call: 'File\.delete|FileUtils\.rm\w*|purge(_later)?'
