# What a project's handlers usually do, and so what a new one can be seen to leave out.
facts:
  id.requested:
    - uses: '((\w*_)?(ids?|pk)|\w*(?-i:[a-z]I[dD]s?))$'
      where_not: &no-record {NAME: '(request|correlation|trace|client|session|external|idempotency|model|provider|price|plan)_?id|(^|\.)(user|auth|session|current_?user|claims)\.'}
      if: {handler: body, id.argument: around, request.input: value}
      unless: &found-not-sent {caller.known: value, id.found: value}
    # In a service, as a field of what the request sent.
    - uses: '^(\w*dto|input|payload|body|command|cmd)\.(\w+_ids?|\w*(?-i:[a-z]I[dD]s?))$'
      where_not: *no-record
      if: {id.argument: around, request.input: value}
      unless: *found-not-sent
    - {fact: request.input, where: {ARGS: '^\((r, )?["''](\w*_id|id|\w+(?-i:I[dD]))["'']'}, if: {handler: body}}
    - {text: '\bparams\[:(\w*_)?id\]', if: {handler: body}}

  id.found:
    - fact: data.touched
    - fact: url.fetched

  id.argument:
    - {call: '.*', where_not: {NAME: '^@', ARGS: '^\(["''`]/'}}

  # It meets the caller, or the parent that was checked, in one test or lookup; or a check is asked about it.
  id.checked:
    - test: &an-owner 'user|owner|tenant|(\b|_)org|team|account|workspace|author|customer|member|creat(or|ed_?by)|family|household|company|partner|access|permi|\b(can|may)_?\w|\bauth\b|admin|\brole'
      where_not: {MATCH: '^\(?\s*(!|not )?[\w$.]+(\s*(===?|!==?|is( not)?)\s*(None|null|nil|undefined))?\)?$'}
    - test: '(id|pk)\b\s*(!==?|===?|<>)\s*[\w$.?>()-]+(id|pk)\b'
      where_not: {MATCH: '^\w+\.\w+\s*===?\s*\w+$|^\w+\.id\s*==[^=]*$'}  # that only finds the record
    - call: '.*'
      where: {MATCH: *an-owner}
      where_not:
        NAME: &no-lookup '^@|log|audit|print|notif|emit|publish|broadcast|json|render|redirect|error|exception|response|(^|\.)(create|insert|add|send|values|set|push|append)\w*$|^(res|reply|c|w)\.'
        ARGS: '\bdata\s*:'
      guess: true
    - {call: '.*', where: {ARGS: '(?s)\bwhere\s*:\s*\{[^}]*(user|owner|tenant|org|team|account|workspace|author|member|\.\.\.)'}}
    - call: '.*'
      where: {ARGS: '(?s)(\b|_|(?-i:[a-z]))(?-i:id|Id|ID|pk)\b.*(,|&&|\band\b).*(_id|(?-i:[a-z]I[dD]))\b'}
      where_not: {NAME: *no-lookup, ARGS: '\bdata\s*:|^\(\s*\{?\s*(where:\s*\{\s*)?id\s*[:=][^,]*,?\s*\}'}
    # Through a record that is loaded already.
    - call: '^@?(?-i:[a-z_])\w*\.\w+(s|_set)(\(\))?\.([\w()]+\.)*(find\w*!?|get|filter|where\w*|first\w*)'
      where_not: {NAME: '^(self|this|_?db\w*|prisma\w*|tx|_?ctx|_?context|models?|h|s|req|request)\.'}
    - {call: '_?(get|find|load|fetch|resolve|lookup|list)\w*', where: {ARGS: '[(,=:]\s*(\w+\.)?(user|auth|owner|current_?user|session|actor|caller|principal)\w*(\.\w+)?\s*[,)]'}}
    - fact: owner.compared
    - {fact: owner.used, where_not: {NAME: *no-lookup}}

  id.unchecked:
    - {fact: id.requested, where_not: {PLACE: 'admin|staff|internal|public|webhook|callback|invit|shared?\b|token|verif|reset', FILE: '/concerns/'}, if: {data.touched: onward}, unless: {id.checked: onward}}
    # The caller says whose data it is, so the id's own name is no sign of a check.
    - {fact: tenant.requested, if: {data.touched: onward}, unless: {tenant.checked: onward}}

  tenant.requested:
    - fact: id.requested
      where: {MATCH: '(org|organi[sz]ation|team|workspace|tenant|company|household|family)_?id\b'}
      where_not: {PLACE: 'admin|staff|internal|public|webhook|callback|invit|join|token|log_?-?in'}

  tenant.checked:
    - {test: '.', if: {caller.known: sources}}
    - {call: '.*', where: {MATCH: 'member|access|permi|\b(can|may)_?\w|auth|admin|role|user|owner|session|verif|require|assert|ensure|scope'}, where_not: {NAME: *no-lookup}}
    - {call: '\w+', if: {request.forbidden: callee}}

  id.guarded:
    - {fact: id.requested, if: {id.checked: onward}, quote: id.checked}

  # Its neighbours check their ids, it checks another id, or it knows who is calling and makes no use of that.
  check.expected:
    - {fact: id.requested, if: {id.guarded: peers}, quote: id.guarded}
    - {fact: id.requested, if: {object.fetched: onward, id.guarded: body}, quote: id.guarded}  # a parent was checked, and not this child
    - {fact: id.requested, if: {caller.ignored: body}, quote: caller.ignored}
    - {fact: tenant.requested, if: {caller.known: body}, unless: {permission.asked: body, role.required: request, database.guarded: function}, quote: caller.known}

  caller.ignored:
    - parameter: '^_(user_?id|user|auth|session)\b'

  handler.for-staff:
    - {fact: role.required, where: {MATCH: 'admin|staff|superuser'}}
    - uses: '\w*(require|ensure|check|with|must|is|only|current)_?\w*(admin|staff|superuser)\w*$'

  # A right that is asked of the whole class or handler may be meant to cover every record.
  handler.restricted:
    - {call: '@(Authorize|PreAuthorize|Secured|RolesAllowed|Roles|Requires\w+|permission_required)', where: {ARGS: 'role|polic|capab|admin|authority|\w\.\w'}, where_not: {ARGS: 'USER\W*\)$'}}
    - {fact: middleware, where: {MATCH: 'admin|staff'}}
    - fact: signature.checked

  handler.changes:
    - {fact: handler.private, if: {handler.writes: body}}

  handler.reads:
    - {fact: handler.private, unless: {handler.writes: body}}

  handler.private:
    - fact: handler
      where_not:
        PLACE: 'callback|webhook|admin|(\b|_)(me|my|own|self|profile|preferences?|public|health\w*|status|log_?-?(in|out)|verify|forgot|reset|refresh|register|sign_?-?(in|up|out))(\b|_)|(?-i:[a-z](Me|My[A-Z]\w*|Own\w*|Profile)\b)'
        FUNCTION: '(^|\.)_|\.(set|load|find|require|ensure|authorize|check)_\w+$|_params$|\.(get_\w+|form_valid|dispatch)$'
      unless: {route.public: body, rails.private: match}

  handler.writes:
    - fact: route.writes
    - fact: data.written

  changing.handler:
    - fact: handler.changes

  reading.handler:
    - fact: handler.reads

  # Whatever it is called, it can answer "forbidden"; or its name says that it asks for a right.
  permission.asked:
    - uses: '\w*(require|ensure|check|assert|verify|authori[sz]e|has|must|with)_?\w*(admin|staff|superuser|permissions?|roles?|scopes?|access|owner\w*|member\w*|mfa|write|editor|manager?)\w*$|\w*(admin|staff|permissions?|roles?)_?(required|only)$|authori[sz]e!?$|PreAuthorize$|Roles$'
    - {uses: '\w+$', if: {request.forbidden: callee}}
    - {test: '.', where: {THEN: '^(?s:.{0,200})(\b403\b|_403_|forbid|PermissionDenied)'}}

  request.forbidden:
    - name: '403|\w*(Forbid(den)?|PermissionDenied|AccessDenied)\w*|HTTP_403\w*'

  throttle.named:
    - uses: '\w*(rate_?limit|limiter|throttl)\w*(\.(limit|check|allow|hit))?$'
      where_not: {NAME: 'skip|exempt|disable|header|reset|clear'}
---
# The tools of a model-context server take requests as routes do.
name: model-tools
languages: [javascript, python]
facts:
  handler:
    - fact: tool

  tool:
    - {function: 'handler|execute', where: {HEAD: '\(\s*(_?(args|input|params)\b|\{)'}, where_not: {HEAD: '\b(req|request|event)\b', FILE: '\.[jt]sx$'}, keywords: [inputSchema, "schema:", "parameters:"]}
    - {call: '\w*(server|mcp)\.(tool|registerTool)', keywords: [tool(, Tool(]}

  request.input:
    - {parameter: '^_?(args|input|params)\b|^\{', if: {tool: around}, keywords: [inputSchema, "schema:", "parameters:", .tool(]}
    - {parameter: '^\w+:', where_not: {MATCH: '^(ctx|context|self)\b'}, if: {tool: body}, keywords: [mcp.tool, server.tool], paths: ["*.py"]}
---
name: safe-actions
languages: [javascript]
facts:
  handler:
    - {call: '\w*action\w*\.(\w+\(\)\.)*action', keywords: [parsedInput]}

  request.input:
    - {parameter: '^\{[^=]*\bparsedInput\b', keywords: [parsedInput]}
---
# Huma, gRPC and Connect hand a handler its request as one typed value.
name: typed-handlers
languages: [go]
facts:
  handler:
    - fact: handler.typed

  handler.typed:
    - function: '(?-i:[A-Z])\w*'
      where: {HEAD: '\(\w+ context\.Context, \w+ \*[\w.\[]*(Request|Input)\b.*\) \(\*'}
      keywords: [huma., connect.NewResponse, grpc/status]

  request.input:
    - {parameter: '^\w+ \*[\w.\[]*(Request|Input)\b', where_not: {MATCH: 'http\.'}, if: {handler.typed: body}, keywords: [huma., connect.NewResponse, grpc/status]}
