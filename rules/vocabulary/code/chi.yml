languages: [go]
facts:
  route:
    - {call: 'Get|Post|Put|Patch|Delete', capture: {PATH: 1, HANDLER: 2}, where: {PATH: '^"/', HANDLER: '.'}, where_not: {RECEIVER: 'client|http$'}}

  mount:
    - {call: 'Route|Mount|Group|With|Subrouter', capture: {PATH: 1}, where: {RECEIVER: '.'}, where_not: {RECEIVER: 'log|db|tx|query|\(\)\.(Where|Select|Model)'}}

  middleware:
    - {call: Use, ordered: true}

  request.input:
    - call: 'chi\.URLParam'
    - {call: 'render\.(Bind|DecodeJSON)'}
