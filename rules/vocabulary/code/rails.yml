# Ruby on Rails, with Devise, Pundit and CanCanCan.
languages: [ruby]
facts:
  framework.unknown:
    - imports: 'Hanami\.\w+'

  # Routes. A controller's public method is an action.
  route:
    - function: '[a-z]\w*'
      where_not: {HEAD: '\(\w', NAME: '^(initialize|current_\w+|\w+_params|default_url_options)$', FILE: '/concerns/|(application|base)_controller'}
      unless: {rails.private: match}
      paths: ["*_controller.rb"]

  rails.private:
    - call: '@private'

  handler:
    - {function: '[\w?!]+', paths: ["**/controllers/"]}
    - {function: 'subscribed|receive', paths: ["**/channels/"]}

  middleware:
    - call: |
        ^(((prepend_|append_|skip_)?(before|around)_action)|allow_unauthenticated_access|skip_(authentication|forgery_protection)|
        http_basic_authenticate_with|(skip_)?(load_and_)?authorize_resource|rate_limit)
      where:
        ARGS: '(?s)(\bonly(:|\s*=>)\s*(%[iw])?(?P<ONLY>[\[(][^\])]*|\S+)|\bexcept(:|\s*=>)\s*(%[iw])?(?P<EXCEPT>[\[(][^\])]*|\S+))|$'

  middleware.skipped:
    - fact: rails.skip
    - {fact: rails.skipping-macro, if: {rails.skip-in-macro: function}, quote: rails.skip-in-macro}

  rails.skip:
    - {call: '^skip_(before|around)_action', where: {ARGS: '^\(?\s*(?P<SKIPS>(:\w+[!?]?,?\s*)+)'}}

  rails.skip-in-macro:
    - {fact: rails.skip, if: {handler: around}}

  rails.skipping-macro:
    - call: &macro '^(allow_unauthenticated_access|skip_authentication)'

  # Where the macro cannot be read, it may skip any check.
  auth.skipped:
    - {call: *macro, guess: true}

  route.public:
    - {fact: rails.skipping-macro, where: {ARGS: '\bonly\b'}}
    - {fact: middleware.skipped, where: {ARGS: '(auth(enticate|ori)|authentication|login|sign|require_user)(?s:.*)\bonly\b'}}

  # What this file alone does not show may be the check.
  wrapper.unknown:
    - {fact: route, where: {HEAD: '.'}, unless: {rails.rooted: function}}
    - {fact: route, if: {rails.filter-unread: function}}
    - {fact: route, if: {request.refused: function}, unless: {auth.skipped: function, middleware.skipped: function}}
    - {fact: route, if: {rails.routes-guarded: application}}
    - fact: route
      where: {HEAD: '.'}
      where_not: {NAME: '^(index|show|new|create|edit|update|destroy)$'}
      unless: {rails.routed: application}
      same: NAME

  # Anyone may often read, or sign up, beside actions that need a member.
  route.catalogue:
    - {fact: route, where: {NAME: '^(new|create)$'}, where_not: {PLACE: &private 'admin|internal|staff|backoffice'}}
    - {fact: route, where: {HEAD: '.'}, where_not: {PLACE: *private, NAME: '^(update|destroy)$'}, unless: {data.written: body}}

  rails.rooted:
    - uses: 'ActionController\.(Base|API)'

  rails.filter-unread:
    - {uses: '^[a-z]\w*[!?]?$', where_not: {NAME: '_action$|^authenticate_\w+!|^(set|load|find)_|^(do|end|if|unless)$'}, if: {rails.filter: around}, guess: true}

  rails.filter:
    - call: '^(prepend_|append_)?(before|around)_action'

  rails.routes-guarded:
    - {call: '^authenticated?', paths: &routes ["**/config/routes.rb", "**/config/routes/"], keywords: [authenticate]}
    - {name: constraints, if: {rails.constrained: around}, paths: *routes, keywords: [constraints]}

  rails.constrained:
    - {call: '\w+', where: {ARGS: 'admin|auth|user|session|staff'}}

  rails.routed:
    - {string: '(^:?|#)(?P<NAME>\w+)$', paths: *routes}

  # A filter that answers ends the request. Anywhere else, the code after it still runs.
  request.halted:
    - fact: rails.answered
    - {call: '^\w+!?', capture: {VALUE: receiver}, if: {rails.answered: value}}
    - {call: '^(render|redirect|respond)_\w+|^\w*(unauthori[sz]ed|forbidden|not_found|deny|denied)\w*!?'}

  rails.answered:
    - call: '^(redirect_to|redirect_back(_or_to)?|render|head|respond_to|request_http_\w+_authentication)'

  response.sent:
    - fact: rails.answered

  request.passed:
    - {name: return, if: {rails.lets-through: around}, unless: {route: around}}

  rails.lets-through:
    - {text: '^[ \t]*return( true)? (if|unless)\b', paths: ["**/controllers/"]}

  request.refused:
    - string: '^:(unauthorized|forbidden)$'
    - {call: '^redirect_to', where: {ARGS: '\bnew_\w*session'}}

  # Who is calling.
  caller.known:
    - uses: 'Current\.(\w*user|session)|\w*(signed|logged)_in\?|authenticated\?|current_\w*(owner|person|customer)|warden\.(user|authenticate\w*)'
    - text: '\b(session|cookies\.(signed|encrypted))\[:\w*(user|account|admin|session)\w*\]'
    - call: policy_scope

  auth.checked:
    - {uses: '^(authenticate_\w+!|doorkeeper_authorize!)$', unless: {rails.defined: function}, same: NAME, keywords: [authenticate_, doorkeeper_]}
    - call: '^http_basic_authenticate_with'
    - {call: '^authenticate_or_request_with_http_\w+', guess: true}
    - {test: &unless '^unless\b|(\|\||\bor)$', where: {MATCH: &caller 'user|admin|signed|logged|authenticated|session|member|staff|current_', THEN: &refusal 'redirect|render|\bhalt\b|error!|\bhead\b|raise|den(y|ied)|unauthori|forbidden|not_found|request_\w*authentication'}, where_not: {MATCH: &twice '^unless\s+(!|not\b)|!=|\.(nil|blank)\?'}, if: {caller.known: value}}
    - {test: '^unless\b', where: {MATCH: *caller, THEN: '^return$'}, where_not: {MATCH: *twice}, if: {caller.known: value, route: around}}
    - {test: '^[\w.&@\[\]:]+\.(nil|blank)\?$', where: {MATCH: *caller, THEN: *refusal}, if: {caller.known: value}}
    - {test: &holds '^[\w.&@?\[\]:]+( = [\w.]+)?$', where: {MATCH: *caller, THEN: '^return( true)?$'}, where_not: {MATCH: *twice}, if: {caller.known: value, request.halted: later}}
    - {test: *holds, where: {ELSE: &denial 'new_\w*session|log_?in|sign_?in|unauthori|forbidden'}, where_not: {MATCH: *twice}, if: {caller.known: sources}}
    - {test: *unless, where: {THEN: *denial}, if: {caller.proved: sources}, guess: true}
    - {uses: '^(authenticate|authorize|require_(login|user|admin|auth))\w*!$|^(load_and_)?authorize_resource$', guess: true}
    - {call: '^before_action', where: {MATCH: '(\{|\bdo\b|->)(?s:.*)\b(unless|if)\b.*(current_|signed_in)'}, guess: true}
    - {function: subscribed, paths: ["**/channels/"], guess: true}  # the connection signs its callers in

  rails.defined:
    - function: '\w+!'

  credential.read:
    - call: 'authenticate_with_http_\w+'

  credential.compared:
    - {call: '(fixed_length_)?secure_compare', tested: true, if: {credential.read: chain}}

  role.required:
    - {test: *unless, where: {MATCH: &role 'admin|staff|superuser|\broles?\b|owner\?', THEN: *refusal}, where_not: {MATCH: *twice}, if: {caller.known: sources}}
    - {test: *holds, where: {MATCH: *role, THEN: '^return( true)?$'}, if: {caller.known: sources, request.halted: later}}
    - {uses: '^authenticate_(admin|staff)\w*!$', unless: {rails.defined: function}, same: NAME}
    - call: '^(load_and_)?authorize_resource'
    - {call: '^before_action', where: {MATCH: '(\{|\bdo\b|->)(?s:.*)(admin|staff|role)'}, guess: true}

  role.skipped:
    - call: '^skip_(load_and_)?authorize_resource'

  data.touched:
    - call: '(?-i:[A-Z])\w*\.(where|order|includes|first|last|count|pluck)'

  data.written:
    - call: '[\w()]+\.(create|update|destroy|save|toggle|increment)\w*!'
    - {call: '\w+\.\w+ed!'}  # an enumeration's

  deed.done:
    - call: '(perform|deliver)_(later|now|async|in)'

  object.fetched:
    - {call: '(?P<MODEL>\w+)\.find_by!?', capture: {VALUE: id}, where: {ARGS: '^\(id:[^,]*\)$'}}

  owner.used:
    - {call: '.*\.find_by!', if: {caller.known: chain}}
    - call: '^(Current\.\w+|current_\w+)\.[\w.()]*find\w*!?'
    - call: '.*accessible_by\(\)\.\w+!?'

  owner.compared:
    - call: '^authorize!?'
    - {test: *unless, where: {MATCH: '[^!]==|include\?|\bcan\?|owne[dr]|policy\(', THEN: *refusal}, where_not: {MATCH: *twice}, if: {caller.known: sources}}
    - {call: '^(can|cannot)\?|policy\(\)\.\w+\?', tested: true}

  owner.scoped:
    - call: '(current_\w+|Current\.\w+)\.\w+s\.[\w!]+|^policy_scope|^authorize!?'

  # A filter loads the record and another method checks it, or it is reached through a record that is checked.
  object.shared:
    - {fact: object.requested, where_not: {NAME: '^(?-i:[A-Z])'}}
    - {fact: object.requested, unless: {route: around}, if: {rails.checks-owner: file}}
    - {fact: object.requested, where: {PLACE: 'back_?office'}}

  rails.checks-owner:
    - fact: owner.compared
    - fact: role.required
    - {call: '^before_action', where: {ARGS: 'authori|owner|access|permi|admin|member|correct'}}

  # What a request sends, and where it goes.
  request.input:
    - {uses: '^params', paths: ["**/controllers/", "**/channels/"]}
    - uses: 'request\.(params|query_parameters|raw_post|body|headers)'

  # Without these, Rails refuses to fill a record from the parameters.
  request.body:
    - call: 'permit!|to_unsafe_h(ash)?'
    - {call: 'JSON\.parse', where: {ARGS: 'request\.(body|raw_post)'}}

  record.filled:
    - {call: '\w+(\(\))?\.(create|update|assign_attributes|update_columns)!?|(?-i:[A-Z])\w*\.new|\w+s\.(new|build)', capture: {VALUE: 1}}

  value.carried:
    - call: 'join|format|sprintf|String|Pathname(\.new)?|URI|URI\.(parse|join)|expand_path|JSON\.parse|Arel\.sql|merge|concat|subshell|decode64'

  value.decoded:
    - call: 'JSON\.parse'

  value.dropped:
    - call: '\w+\.(size|length|count|present\?|blank\?|parameterize|shellescape)'

  input.numeric:
    - call: 'to_[ifd]|to_date|^Integer|^Float|presence_in'

  input.escaped:
    - call: 'gsub|delete|tr'

  input.listed:
    - {call: 'include\?|key\?', tested: true, where: {RECEIVER: '^_$|(?-i:[A-Z_]{4,})|allow|valid|permit|column|field|sort'}, where_not: {RECEIVER: 'block|deny|black|forbid|params'}}
    - {call: 'in\?', tested: true, where_not: {ARGS: 'block|deny|black|forbid'}}
    - {call: 'match\??', tested: true, guess: true}
    - {test: '[=!]~', guess: true}

  query.sent:
    - call: 'where|not|order|reorder|group|having|joins|select|pluck|from|find_by|exists\?|update_all|delete_by|destroy_by'
      capture: {VALUE: 1}
      where_not: {VALUE: '^[\[{]'}
      if: {rails.spliced: value}
      unless: {rails.keyed: value}
    - {call: 'Arel\.sql|(find|count)_by_sql|connection\.(execute|exec_query|select_\w+)', capture: {VALUE: 1}, where_not: {VALUE: '^\['}}

  rails.spliced:
    - {text: '#\{|["'']\s*\+'}

  rails.keyed:
    - text: '(^|[\s(=])[\[{]\s*(\w+:\s|["''])'

  command.run:
    - {call: '^(system|spawn)|Kernel\.\w+|IO\.popen|Open3\.\w+', capture: {VALUE: 1}, where_not: {VALUE: '^[\[*]', ARGS: '^\(?[^,]*,\s*[^\s\w]'}}
    - call: '^subshell|(instance|class)_eval'

  file.accessed:
    - {call: '(File|IO)\.((bin)?(read|write)|readlines|open|delete|unlink)|FileUtils\.(rm\w*|cp|mv)|^send_file', capture: {VALUE: 1}}

  input.harmless:
    - call: 'tempfile|path|to_i|parameterize|gsub'

  path.resolved:
    - call: 'expand_path|cleanpath'

  path.confined:
    - {call: 'start_with\?', tested: true, if: {path.resolved: chain}}
    - {call: 'include\?', tested: true, where: {ARGS: '["'']\.\.'}}

  url.fetched:
    - {call: '(Net\.HTTP|HTTParty|Faraday|RestClient|HTTP|Excon)\.(get\w*|post\w*|put|head)|URI\.open|Down\.download', capture: {VALUE: 1}}

  url.anchored:
    - text: '"(\w+://[\w.-]+[:/?]|/\w)[^"\n]*#\{|"#\{[\w.:]*((?-i:[A-Z]{3})|base)[^}]*\}[/?]'

  url.checked:
    - {call: 'private\?|loopback\?|link_local\?', tested: true}

  host.compared:
    - {call: 'include\?|in\?', tested: true, where: {MATCH: '\.host\b'}, where_not: {MATCH: 'localhost|block|deny|black'}}

  # Since Rails 7, a redirect to another host raises unless it is allowed.
  redirect.sent:
    - {call: '^redirect_to', capture: {VALUE: 1}, where: {ARGS: 'allow_other_host:\s*true'}}

  html.built:
    - {call: html_safe, capture: {VALUE: receiver}}
    - {call: '^render', capture: {VALUE: inline}, where: {ARGS: '\binline:'}}

  upload.read:
    - {call: '\w+\.attach', where: {ARGS: '^\(params\['}, unless: {rails.size-validated: application}}

  rails.size-validated:
    - {uses: byte_size, keywords: [byte_size]}
    - {set: size, where: {VALUE: '^\{'}, keywords: ["size: {"]}

  # Sessions, tokens and other sites.
  password.checked:
    - call: '\w+\.(authenticate_by|valid_password\?)'

  session.assigned:
    - {set: '^session\.\w+_id', where_not: {VALUE: '^nil$', NAME: 'pending|mfa|otp|imperson|cart|basket|order|invit|team|org|tenant|workspace'}}

  session.rotated:
    - call: '^reset_session|^session\.(clear|destroy)'
    - set: 'renew'

  throttle.applied:
    - call: '^rate_limit'
    - {call: '(Rack\.Attack\.)?throttle', everywhere: true, keywords: ["Rack::Attack"], guess: true}

  csrf.exempted:
    - {call: '^skip_forgery_protection'}
    - {call: '^skip_before_action', where: {ARGS: verify_authenticity_token}}
    - {call: '^protect_from_forgery', where: {ARGS: 'except:'}}

  cookie.authenticates:
    - {fact: csrf.exempted, if: {rails.signed-in: file}, unless: {rails.needs-no-cookie: file}}

  rails.signed-in:
    - uses: 'current_user|Current\.user|authenticate_user!'
    - {fact: route, if: {auth.checked: function}}

  rails.needs-no-cookie:
    - fact: bearer.required
    - fact: signature.checked
    - name: '\w*(doorkeeper|token|omniauth|saml|callback)\w*'

  webhook.received:
    - {fact: route, where: {NAME: '^create$', FILE: 'web_?hooks?(/|_controller)'}, if: {rails.reads-body: function}}

  rails.reads-body:
    - uses: 'request\.(raw_post|body)'

  # A signed token or a scope may carry a lifetime, and a signed token stops working once it is used for its purpose.
  token.cached:
    - {call: 'find_(by_token_for|signed|by_\w+_token)!?'}
    - {call: '\w+\.(pending|active|valid|usable|unexpired|not_expired)'}

  token.consumed:
    - {fact: token.found, unless: {route: around}, if: {rails.spends-token: file}, paths: ["**/controllers/"], guess: true}  # a filter finds it for an action
    - {call: 'find_(by_token_for|by_\w+_token)!?', guess: true}

  signature.checked:
    - {call: '(fixed_length_)?secure_compare', tested: true}
    - {call: 'verifier(\(\))?\.verify'}

  jwt.signed:
    - {call: 'JWT\.encode', capture: {VALUE: 1}}

  jwt.verified:
    - {call: 'JWT\.decode', where_not: {ARGS: ',\s*false\b'}}

  jwt.unverified:
    - {call: 'JWT\.decode', capture: {VALUE: 1}, where: {ARGS: ',\s*false\b'}}

  random.weak:
    - {call: '^rand|(Kernel|Random)\.(new\.)?(rand|hex|bytes)|sample', where_not: {ARGS: SecureRandom}}

  random.strong:
    - call: 'SecureRandom\.\w+'

  random.token:
    - call: 'SecureRandom\.(hex|uuid|\w*base\d+|alphanumeric)'

  cors.open:
    - {call: '^allow', where: {MATCH: '(?s)origins\s*(\(?\s*/\.[*+]/|(\{|do)\s*(\|[^|]*\|)?\s*true\s*(\}|end)).*credentials:\s*true'}}

  certificate.unchecked:
    - {set: verify_mode, where: {VALUE: 'VERIFY_NONE$'}, unless: {certificate.optional: body}}

  log.written:
    - call: '^(puts|warn|pp?)'

  rails.spends-token:
    - fact: token.marked
    - call: '\w+\.(destroy|delete|consume|redeem|accept|use)!?'
    - {set: '\w*(token|digest)', where: {VALUE: '^nil$'}}

  model.owned:
    - {call: '^belongs_to', where: {ARGS: '^\(?:(user|owner|account|tenant|organi[sz]ation|customer|client|workspace|team)\b', FUNCTION: '(?P<MODEL>\w+)$'}, paths: ["**/models/"]}
    - {call: '^(current_\w+|Current\.\w+)\.(?P<MODEL>\w+?)s\.find\w*!?'}

  encryption.used:
    - {call: '^(encrypts|has_encrypted|attr_encrypted)', keywords: [encrypt]}

  credential.stored:
    - {name: &credential '(?P<COLUMN>(imap|smtp|ftp|ldap|db)_password|\w*((access|refresh|oauth|bot)_token|api_secret|(client|webhook)_secret))', where: {FUNCTION: '\.'}, unless: {rails.encrypted: file}, same: COLUMN, paths: ["**/models/"]}
    - {call: '^validates', where: {ARGS: *credential}, unless: {rails.encrypted: file}, same: COLUMN, paths: ["**/models/"]}

  rails.encrypted:
    - {string: '^:(?P<COLUMN>\w+)$', if: {encryption.used: around}}
