languages: [python]
facts:
  route:
    - {call: add_url_rule, capture: {PATH: 1|rule}}

  mount:
    - {call: register_blueprint, capture: {PATH: url_prefix}}

  middleware:
    - call: '@[\w.]+\.before_request|before_request'
    - {call: '@[\w.]+\.before_app_request', everywhere: true, keywords: [before_app_request]}
    - {set: wsgi_app, everywhere: true, keywords: [wsgi_app]}

  request.input:
    - uses: 'request\.(args|form|values|json|get_json|files|data|get_data|view_args|cookies)'

  upload.read:
    - uses: 'request\.(files|stream)'

  body.limited:
    - {set: MAX_CONTENT_LENGTH, where_not: {VALUE: '^None$'}, everywhere: true, keywords: [MAX_CONTENT_LENGTH]}
    - {call: FileSize}

  auth.checked:
    - uses: 'flask_login\.(fresh_)?login_required|flask_security\.(decorators\.)?\w+_(required|accepted)'
    - {uses: 'flask_jwt_extended\.(jwt_required|verify_jwt_in_request)', where_not: {ARGS: 'optional\s*=\s*True'}}

  session.assigned:
    - {set: '^session\.(\w*_id|user\w*|uid|logged_?in|authenticated|is_admin)', if: {session.on-server: application}}
    - {call: login_user, if: {session.on-server: application}}

  session.on-server:
    - {imports: flask_session, keywords: [flask_session]}
    - {set: SESSION_TYPE, keywords: [SESSION_TYPE]}

  session.started:
    - call: login_user

  session.rotated:
    - call: '^session\.clear'

  sessions.revoked:
    - {set: 'fs_uniquifier|alternative_id'}

  sessions.follow-password:
    - {function: get_id, where: {VALUE: password}, keywords: [def get_id]}

  csrf.checked:
    - {call: 'CSRFProtect|SeaSurf', where_not: {ARGS: '^\(\)$'}, everywhere: true, keywords: [CSRFProtect, SeaSurf]}
    - {call: '\w*csrf\w*\.init_app|CSRFProtect\(\)\.init_app', everywhere: true, keywords: [csrf, CSRF]}
    - {set: '\w+', where: {VALUE: '^[(\[][\w, ]*\bcsrf\b'}, everywhere: true, keywords: [csrf]}
    - {call: validate_on_submit, tested: true}

  csrf.exempted:
    - call: '@\w*csrf\w*\.exempt'
    - {call: '\w*csrf\w*\.exempt', where_not: {ARGS: 'hook|api'}}
    - {set: 'WTF_CSRF_(ENABLED|CHECK_DEFAULT)', where: {VALUE: '^False$'}, where_not: {PLACE: 'test|dev'}}

  throttle.applied:
    - {set: 'default_limits|application_limits|RATELIMIT_(DEFAULT|APPLICATION)', where_not: {VALUE: '^\[\]$'}, everywhere: true, keywords: [_limits, RATELIMIT_]}

  host.read:
    - uses: 'request\.(host|host_url|url_root|root_url)'
    - {call: url_for, where: {ARGS: '_external\s*=\s*True'}}

  host.checked:
    - {set: 'SERVER_NAME|TRUSTED_HOSTS', everywhere: true, keywords: [SERVER_NAME, TRUSTED_HOSTS]}

  jwt.signed:
    - {call: 'create_(access|refresh)_token', where: {ARGS: 'expires_delta\s*=\s*False'}}
    - {set: 'JWT_(ACCESS|REFRESH)_TOKEN_EXPIRES', where: {VALUE: '^False$'}}

  request.body:
    - uses: 'request\.(form|values|json|get_json)'

  role.required:
    - uses: 'flask_security\.(decorators\.)?(roles|permissions)_(required|accepted)'

  cookie.authenticates:
    - {fact: csrf.exempted, where_not: {NAME: '^@'}, if: {flask.signs-in: application}}

  flask.signs-in:
    - {imports: 'flask_login', keywords: [flask_login]}
