languages: [javascript, python]
facts:

  # Row-level security decides what the caller's own client may do.
  database.guarded:
    - {call: '\w*supabase(\(\))?\.(from|table|rpc)', unless: {database.privileged: function}}

  database.privileged:
    - name: '\w*(service_?role|supabase_?admin|admin_?(client|supabase)|service_?client)\w*'
    - string: '^\w*SERVICE_ROLE\w*$'

  object.fetched:
    - {call: '.*\b(from|table)\(\)\..*eq', where: {ARGS: '^\(.id.,'}, if: {database.privileged: function}}

  oauth.state-checked:
    - call: 'exchange_?Code_?For_?Session'

  caller.known:
    - call: 'auth\.get_?(User|Claims)'

  # The service role passes row-level security by, so nothing but the route itself can check the caller.
  route.privileged:
    - {fact: route, if: {database.privileged: function, data.altered: body}, keywords: [supabase]}
