languages: [javascript]
facts:
  route:
    - call: '^\w*procedure\.(\w+\(\)\.)*(query|mutation)|^t\.procedure\.(\w+\(\)\.)*(query|mutation)'

  request.input:
    - {parameter: '^\{[^}]*\binput\b', if: {route: around}}
    - uses: 'opts\.input'

  auth.checked:
    - {uses: '^(protected|private|authed|authenticated|admin|member|org|team|user|workspace|staff)\w*Procedure', guess: true}
