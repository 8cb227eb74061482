# Python's standard library, and the libraries that go with any web framework.
languages: [python]
facts:
  value.carried:
    - call: 'str|bytes|dict|list|tuple|sorted|next|format|join|joinpath|update|append|extend|setdefault|cast|enumerate'
    - call: 'Path|PurePath|abspath|normpath|realpath|expanduser|urljoin|urlparse|urlsplit|unquote\w*|URL|Request'
    - call: 'json\.loads|\w*b64(de|en)code|\w+(Form|Serializer)|model_validate\w*|parse_obj|BytesIO'

  hook:
    - function: '__init__|__call__|__post_init__|(clean|validate)(_\w+)?'

  cookie.set:
    - {call: 'set_(signed_|secure_)?cookie', capture: {COOKIE: 1|key|name, VALUE: 2|value}}

  cookie.read:
    - {call: 'cookies\.(get|pop)|get_(signed_|secure_)?cookie', capture: {COOKIE: 1|key}}
    - text: '\.cookies\[(?P<COOKIE>[^\]]+)\]'

  jwt.signed:
    - {call: 'jwt\.encode', capture: {VALUE: 1|payload|claims}}

  jwt.expiry:
    - set: exp
    - {call: setdefault, where: {ARGS: '^\(["'']exp["'']'}}

  jwt.verified:
    - {call: 'jwt\.decode', where_not: {ARGS: 'verify(_signature|_exp)?["'']?\s*[=:]\s*False'}}

  body.limited:
    - test: '(content.length|\.size\b|len\(|\btell\(|\b\w*(size|total|written|received|bytes)\w*\b).*[<>]|[<>].*(content.length|\.size\b|len\()'
      where_not: {MATCH: '[<>]=?\s*\d{1,3}\s*$|password|name'}
