languages: [javascript]
facts:
  route:
    - {call: '^(?P<METHOD>query|mutation|action)', where: {ARGS: '\bhandler\b'}, paths: &functions ["**/convex/**"]}

  request.input:
    - {parameter: '^(args\b|\{)', if: {route: around}, paths: *functions}

  caller.known:
    - call: 'auth\.getUserIdentity|getAuthUserId'

  data.written:
    - call: 'ctx\.db\.(patch|replace)'

  object.fetched:
    - {call: 'ctx\.db\.(get|patch|delete|replace)', capture: {VALUE: 1}, paths: *functions}
