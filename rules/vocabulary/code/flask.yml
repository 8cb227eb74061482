languages: [python]
facts:
  route:
    - {call: '@[\w.]+\.(route|get|post|put|patch|delete)', capture: {PATH: 1|rule|path}, where_not: {RECEIVER: '^(mock|unittest)'}}
    - {call: add_url_rule, capture: {PATH: 1|rule}}

  mount:
    - {call: register_blueprint, capture: {PATH: url_prefix}}

  middleware:
    - call: '@[\w.]+\.before_request'
    - call: 'before_request'
    - {call: '@[\w.]+\.before_app_request', everywhere: true}

  upload.read:
    - text: '\brequest\.files\b'

  body.limited:
    - {set: MAX_CONTENT_LENGTH, where_not: {VALUE: '^None$'}, everywhere: true}

  auth.checked:
    - call: '@(fresh_)?login_required|@jwt_required'
