languages: [javascript]
facts:
  route:
    - call: '^\w*procedure\.(\w+\(\)\.)*(query|mutation)|^t\.procedure\.(\w+\(\)\.)*(query|mutation)'
    - {call: '^\w+\.((input|use|output|meta)\(\)\.)*(query|mutation|subscription)', where: {ARGS: '^\((async )?\(?\{[^}]*\b(ctx|input)\b'}, where_not: {NAME: '^(\w*procedure|t)\.'}}

  request.input:
    - {parameter: '^\{[^}]*\binput\b', if: {route: around}}
    - uses: 'opts\.input'

  auth.checked:
    - {uses: '^(protected|private|authed|authenticated|admin|member|org|team|user|workspace|staff)\w*Procedure', guess: true}
    - {uses: '^\w*(admin|member|signedIn|authed|owner)\w*', where: {NAME: '^\w+\.(input|use|query|mutation)$'}, guess: true}

  caller.known:
    - {uses: 'ctx\.(?-i:\w+Id)', keywords: [rocedure]}

  owner.scoped:
    - {set: '\w+Id', where: {VALUE: '^ctx\.'}, if: {records.sought: around}}
