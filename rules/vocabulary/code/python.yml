# Python's standard library, and the libraries that go with any web framework.
languages: [python]
facts:
  framework.unknown:
    - imports: 'cherrypy|twisted\.web'

  value.carried:
    - call: 'str|bytes|int|UUID|ObjectId|dict|list|tuple|sorted|next|format|join|joinpath|update|append|extend|setdefault|cast|enumerate|text|float'
    - call: 'Path|PurePath|abspath|normpath|realpath|expanduser|urljoin|urlparse|urlsplit|unquote\w*|URL|Request'
    - call: 'json\.loads|\w*b64(de|en)code|\w+(Form|Serializer)|model_validate\w*|parse_obj|BytesIO'
    - call: 'dedent|Markup'
    - call: 'format_map|substitute|fspath|StringIO|fromhex|decompress|SQL|AnyPath|urlunparse'

  hook:
    - function: '__init__|__call__|__post_init__|(clean|validate|check)(_\w+)?'
    - {function: '\w+', where: {HEAD: '@[\w.]*validat(or|es)'}}

  config.read:
    - call: 'getenv|environ\.get|config\.get'
    - {call: getattr, where: {ARGS: '^\(\w*(settings|config)'}}
    - uses: '(settings|config)\.\w*(secret|token|key)'

  cookie.set:
    - {call: 'set_(signed_|secure_)?cookie', capture: {COOKIE: 1|key|name, VALUE: 2|value}}

  cookie.read:
    - {call: 'cookies\.(get|pop)|get_(signed_|secure_)?cookie', capture: {COOKIE: 1|key}}
    - text: '\.cookies\[(?P<COOKIE>[^\]]+)\]'

  jwt.signed:
    - {call: 'jwt\.encode', capture: {VALUE: 1|payload|claims}, where_not: {VALUE: '^header$'}}

  jwt.expiry:
    - {call: setdefault, where: {ARGS: '^\(["'']exp["'']'}}

  jwt.verified:
    - {call: 'jwt\.decode', where_not: {ARGS: 'verify(_signature|_exp)?["'']?\s*[=:]\s*False'}}

  jwt.unverified:
    - {call: 'jwt\.decode', capture: {VALUE: 1}, where: {ARGS: 'verify(_signature|_exp)?["'']?\s*[=:]\s*False'}}
    - {call: get_unverified_claims}

  password.checked:
    - call: 'checkpw|check_password(_hash)?|(pwd|password|crypt)_?(context|hash|hasher)\.verify\w*|(ph|hasher|argon2|bcrypt)\.verify'

  password.changed:
    - {call: set_password, unless: {django.used: file}}

  file.accessed:
    - {call: '^open|aiofiles\.open|send_file|FileResponse|os\.(remove|unlink|listdir|makedirs)|rmtree', capture: {VALUE: 1|file|path}}
    - call: 'shutil\.(copy|copy2|copyfile|move)|os\.(rename|replace)'
    - {call: '\w*(file|upload|image|photo|avatar|attachment|\bf)\w*\.save', capture: {VALUE: 1|dst}, where: {VALUE: 'join|/|path|dest|target'}}
    - {call: '(read|write)_(text|bytes)|unlink|\w*(path|target|dest)\w*\.open', capture: {VALUE: receiver}}
    - {call: 'io\.open|codecs\.open|os\.(rmdir|scandir)|Image\.open|pd\.read_\w+|web\.FileResponse|static_file', capture: {VALUE: 1}, if: {path.joined: value}}
    - {call: 'send_from_directory', capture: {VALUE: 1|directory}}
    - {call: '^File', capture: {VALUE: 1|path}, where: {ARGS: '\w'}, keywords: [litestar]}
    - {call: 'iterdir|rmdir', capture: {VALUE: receiver}}

  archive.extracted:
    - {call: 'extract(all)?', where_not: {ARGS: 'filter\s*=\s*(["''](data|tar)|tarfile\.)|members\s*='}, if: {tar.opened: body}}
    - {call: unpack_archive, where_not: {ARGS: 'filter\s*=|zip'}}

  tar.opened:
    - call: 'tarfile\.open|TarFile'

  archive.opened:
    - call: 'tarfile\.open|TarFile|ZipFile'

  archive.entry:
    - call: 'namelist|infolist|getmembers|getnames'

  data.inflated:
    - {call: '(gzip|zlib|bz2|lzma|brotli)\.decompress', capture: {VALUE: 1}}
    - {call: ZipFile, capture: {VALUE: 1|file}, where_not: {ARGS: '["''][wax]["'']'}, if: {archive.unpacked: body}}

  archive.unpacked:
    - call: 'extract(all)?|read'

  url.fetched:
    - {call: '(requests|httpx)\.(get|post|put|patch|delete|head)|urlopen|urlretrieve|feedparser\.parse', capture: {VALUE: 1|url}}
    - {call: '(requests|httpx|\w*client|\w*session|http|pool)\.(request|stream)', capture: {VALUE: 2|url}}
    - call: '(\w*client(\(\))?|\w*session(\(\))?|_?http)\.(get|post|put|head)|page\.goto'
      capture: {VALUE: 1|url}
      where: {VALUE: 'url|uri|link|endpoint|target|href'}
      where_not: {RECEIVER: 'redis|cache|db|request\.session'}
    - {call: 'IMAP4(_SSL)?|SMTP(_SSL)?|FTP(_TLS)?|create_connection|HTTPS?Connection', capture: {VALUE: 1|host}}
    - set: endpoint_url
    - {call: '^\w+\.(get|post|put|head)', capture: {VALUE: 1|url}, if: {http.client: chain}, keywords: [httpx, aiohttp, Session(]}
    - {call: 'pdfkit\.from_url|weasyprint\.HTML|\w*driver\.get|urllib3\.request|Repo\.clone_from', capture: {VALUE: url|1}, where_not: {ARGS: 'string='}}

  redirect.sent:
    - {call: 'redirect|HttpResponse(Permanent)?Redirect|RedirectResponse|HTTP(Found|SeeOther|TemporaryRedirect)', capture: {VALUE: 1|url|location|to|path}}

  model.owned:
    - {set: '^(user|owner|tenant|org|organi[sz]ation|account|customer|patient)(_id)?', where: {VALUE: 'ForeignKey|foreign_key', FUNCTION: '^(?P<MODEL>\w+)$'}}

  value.decoded:
    - call: 'json\.loads|dict|\w+(Form|Serializer)|model_validate\w*|parse_obj'

  value.dropped:
    - {call: join, where: {ARGS: '^\(\[?\s*["''](\?|%s)["'']'}}

  path.joined:
    - call: 'path\.join|joinpath'
    - text: '\s/\s|/\{'

  http.client:
    - call: 'httpx\.(Async)?Client|aiohttp\.ClientSession|requests\.Session'

  link.timeless:
    - {call: 'signing\.loads|\w*(signer|serializer|^s|^ts)(\(\))?\.(loads|unsign(_object)?)', where_not: {ARGS: 'max_age|,\s*\w+\s*[,)]'}, keywords: [signing, itsdangerous]}
    - {call: '\w*fernet\w*(\(\))?\.decrypt', where: {ARGS: '^\(token[^,]*$'}, if: {request.input: value}}
