# Ways in that are no route of a known framework: whatever reads a request, serverless functions, GraphQL's
# resolvers, sockets, chat commands and gRPC.
languages: [javascript, python]
facts:
  handler:
    - {fact: lambda.handler}
    - {function: fetch, where: {HEAD: '\(\s*(req|request)\b[^,]*,\s*env\b'}}
    - {call: 'https\.on(Request|Call)|^on(Request|Call)|socket\.on|@\w+\.on', where: {MATCH: '=>|function|^@(sio|socketio)'}, where_not: {FILE: '\.[jt]sx$|client|frontend|public/'}, keywords: [firebase-functions, socket.io, socketio]}
    - fact: resolver
    - {function: '\w+', where: {HEAD: '\(\s*((self|cls)\s*[,)]|\{?[\w\s,]*\b_?(req|request)\b)', VALUE: '\b(req|request)\.(body|query|params|(query|path)_params|media|get_(param|media)|bounded_stream|matchdict|json_body|arguments|files?|input|qs)\b'}, where_not: {FILE: 'client|sdk|adapter|\.[jt]sx$'}}
    - {call: '\w*(io|nsp|namespace|wss?)(\.of\(\))?\.(use|on)', where: {ARGS: '\((socket|ws)\b'}}
    - fact: chat.command
    - {call: '^(app|api|router)\.use', where: {ARGS: '(?s)\((c|ctx|req)\b[^()]*next\)\s*=>.*\b(decode|verify)\w*\('}}

  lambda.handler:
    - {function: '\w*handler|main', where: {HEAD: '\(\s*event\b'}, keywords: [statusCode, APIGateway]}

  resolver:
    - {function: '\w+', where: {HEAD: '\(\s*(_\w*|parent|root|obj)\b[^,()]*,\s*(args\b|\{)'}, keywords: [Mutation, Query]}
    - {function: '\w+', where: {HEAD: '@strawberry\.(field|mutation)|@Mutation\(|def (mutate|resolve_\w+)\('}, keywords: [strawberry, graphene, Mutation]}

  request.input:
    - {uses: '^event', if: {lambda.handler: around}, keywords: [statusCode, APIGateway]}
    - {parameter: '.', where_not: {MATCH: '^(_|self|cls|parent|root|obj|info|ctx|context|@Context|@Current)|\b(user|db|prisma)\b'}, if: {resolver: around}, keywords: [Mutation, Query, strawberry, graphene]}
    - {parameter: '@(Args|MessageBody)\('}
    - uses: 'req\.(media|get_(param\w*|media|header)|bounded_stream|stream)|request\.(params|matchdict|json_body|arguments|input|qs|param)|socket\.handshake'
    - {parameter: '.', where_not: {MATCH: '^(socket|ws|cb|ack|callback|next)\b'}, if: {socket.message: around}, keywords: [socket.on, ws.on]}
    - {uses: 'interaction\.options|(ctx\.)?(message|msg|command)\.(text|content)|ctx\.match|context\.args', keywords: &chats [discord, telegraf, grammy, slack, telegram]}
    - {parameter: '^\w+: str\b', if: {chat.command: around}, keywords: *chats}
    - {parameter: '^\w+:', where_not: {MATCH: '^(ctx|context|self)\b'}, if: {tool: body}, keywords: [MCP, langchain, function_tool], paths: ["*.py"]}

  chat.command:
    - {call: '\w*(bot|app|client)\.(command|on|hears|message|action|onText)', where: {ARGS: '\((ctx|interaction|msg|message|\{ ?(command|message))\b'}, keywords: *chats}
    - {function: '\w+', where: {HEAD: '@[\w.]+\.(command|slash_command|hybrid_command|message_handler)\(|\((interaction|update: Update)\b'}, keywords: *chats}

  tool:
    - {call: '@\w+\.(tool|resource|call_tool)|@(function_)?tool', keywords: [mcp, MCP, langchain, function_tool]}

  # A server's middleware is for its main namespace only.
  guard.missed:
    - {set: '(?P<NAMESPACE>\w+)', where: {VALUE: '^io\.of\(["''`]/\w[^()]*\)$'}, where_not: {VALUE: public}, if: {socket.guarded: file}, unless: {namespace.guarded: file}, same: NAMESPACE}

  socket.guarded:
    - call: '^io\.use'

  namespace.guarded:
    - {call: '^(?P<NAMESPACE>\w+)\.use'}
    - call: 'engine\.use'
    - string: '^new_namespace$'

  socket.message:
    - {call: '(socket|ws)\.on', where_not: {FILE: '\.[jt]sx$|client|frontend|public/'}}

  credential.read:
    - uses: 'handshake\.(auth|headers)'
---
name: grpc
languages: [go]
facts:
  handler:
    - fact: rpc.method

  # An interceptor of unary calls does not see streams.
  guard.missed:
    - {function: '(?-i:[A-Z])\w+', where: {HEAD: '^func \(.*\w+\.(\w+_\w+Server|\w+StreamingServer\[)'}, if: {rpc.guards-unary-only: application}, unless: {auth.checked: function}}

  rpc.guards-unary-only:
    - {call: 'grpc\.NewServer', where: {ARGS: 'UnaryInterceptor\([^\n]*(auth|jwt|token)'}, where_not: {ARGS: 'StreamInterceptor|\.\.\.'}, keywords: [UnaryInterceptor]}

  rpc.method:
    - {function: '(?-i:[A-Z])\w+', where: {HEAD: '^func \(.*\(\w+ context\.Context, \w+ \*(\w*(pb|v\d|proto)\.\w+Request|connect\.Request)'}}

  request.input:
    - {parameter: '\*(\w*(pb|v\d|proto)\.\w+Request|connect\.Request)', if: {rpc.method: around}}
---
name: graphql-ruby
languages: [ruby]
facts:
  handler:
    - {function: resolve, paths: &schema ["**/graphql/"]}

  request.input:
    - {parameter: '.', where: {FUNCTION: '\.resolve$'}, paths: *schema}

  caller.known:
    - {string: '^:(current_user|viewer)$', paths: *schema}
