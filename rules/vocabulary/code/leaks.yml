# Secrets that travel inside an address, and so into the messages that quote it.
facts:
  secret.logged:
    - inserted: '.'
      where: {VALUE: '^[\w.]*(\(["''])?\w*((redis|database|db|broker|amqp|mongo\w*|postgres)_?ur[li]|dsn|connection_?string)(["''][^()]*\))?(!r)?$'}
      if: {message.made: around}

  message.made:
    - {fact: log.written, where_not: {FILE: 'scripts?/|cli\b|tools/'}}
    - call: '\w*(Error|Exception)|fmt\.Errorf'
---
name: leaks-in-go
languages: [go]
facts:
  # The error of a failed request holds its whole address.
  secret.logged:
    - {call: 'fmt\.Errorf', where: {ARGS: '%[wv]",(.*,)? err\)$', CONDITION: '^err != nil$'}, if: {request.failed: sources, address.keyed: body}, unless: {error.scrubbed: body}}

  request.failed:
    - call: '(\w*client|\w*http\w*)\.(Do|Get|Post)'

  address.keyed:
    - {call: 'Set|Add', where: {ARGS: '^\("(api_?key|key|access_token|token)",'}, where_not: {RECEIVER: header}}
    - string: '[?&](api_?key|key|access_token|token)=(%s|$)|/bot(%s|$)'

  error.scrubbed:
    - uses: '\w*(redact|scrub|saniti)\w*err\w*|url\.Error'
