# Jakarta REST, as Quarkus and Jersey serve it.
languages: [java]
facts:
  route:
    - {call: '(?-i:@(?P<METHOD>GET|POST|PUT|PATCH|DELETE))', where: {ARGS: '^$'}, unless: {jax-rs.client: file}}

  jax-rs.client:
    - call: '@RegisterRestClient'

  route.prefix:
    - {call: '@Path', capture: {PATH: 1}}

  middleware:
    - call: '@Authenticated'

  decorator.inert:
    - call: '@(GET|POST|PUT|PATCH|DELETE|Path|Consumes|Produces|\w+Param|Rest\w+|DefaultValue|Context|Blocking)'

  auth.checked:
    - call: '@Authenticated'

  # Paths may be guarded in application.properties, or by a filter.
  wrapper.unknown:
    - {fact: route, where: {NAME: '(?-i)^@[A-Z]+$'}, where_not: {PLACE: hook}, unless: {jax-rs.annotated: file}}

  jax-rs.annotated:
    - call: '@(Authenticated|RolesAllowed)'

  spring.method-security:
    - {imports: '(javax|jakarta)\.ws\.rs.*', keywords: [ws.rs]}

  request.input:
    - parameter: '@((Query|Path|Form|Header|Cookie)Param|Rest(Query|Path|Form|Header))\b'
    - {parameter: '^(final )?(String|InputStream|byte\[\]|\w+(Request|Dto|Form)) \w+$', if: {route: body}}

  request.segment:
    - parameter: '@(PathParam|RestPath)\b'

  caller.known:
    - call: '\w*(identity|securityContext|jwt)\.get(Principal|UserPrincipal|Subject)'
