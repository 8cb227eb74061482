# Functions that a platform calls with a request, GraphQL's resolvers, and the messages of a socket.
languages: [javascript, python]
facts:
  handler:
    - {fact: lambda.handler}
    - {function: fetch, where: {HEAD: '\(\s*(req|request)\b[^,]*,\s*env\b'}}
    - {call: 'https\.on(Request|Call)|^on(Request|Call)|socket\.on|@\w+\.on', where: {MATCH: '=>|function|^@(sio|socketio)'}, where_not: {FILE: '\.[jt]sx$|client|frontend|public/'}, keywords: [firebase-functions, socket.io, socketio]}
    - fact: resolver

  lambda.handler:
    - {function: '\w*handler|main', where: {HEAD: '\(\s*event\b'}, keywords: [statusCode, APIGateway]}

  resolver:
    - {function: '\w+', where: {HEAD: '\(\s*(_\w*|parent|root|obj)\b[^,()]*,\s*(args\b|\{)'}, keywords: [Mutation, Query]}
    - {function: '\w+', where: {HEAD: '@strawberry\.(field|mutation)|@Mutation\(|def (mutate|resolve_\w+)\('}, keywords: [strawberry, graphene, Mutation]}

  request.input:
    - {uses: '^event', if: {lambda.handler: around}, keywords: [statusCode, APIGateway]}
    - {parameter: '.', where_not: {MATCH: '^(_|self|cls|parent|root|obj|info|ctx|context|@Context|@Current)|\b(user|db|prisma)\b'}, if: {resolver: around}, keywords: [Mutation, Query, strawberry, graphene]}
    - {parameter: '@(Args|MessageBody)\('}
