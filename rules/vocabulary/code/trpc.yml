languages: [javascript]
facts:
  route:
    - call: '^\w*procedure\.(\w+\(\)\.)*(query|mutation)|^t\.procedure\.(\w+\(\)\.)*(query|mutation)'

  request.input:
    - {parameter: '^\{[^}]*\binput\b', if: {route: around}}
    - text: '\bopts\.input\b'

  auth.checked:
    - name: '(protected|private|authed|authenticated|admin|member|org|team|user|workspace|staff)\w*Procedure'
