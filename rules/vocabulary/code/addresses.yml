# Where a route's method or path is not written at the route itself.
languages: [python]
facts:
  route.verbs:
    - call: '@require_(?P<VERBS>GET|POST)'
    - {call: '@(require_http_methods|api_view|action)', capture: {VERBS: methods|1}, where: {VERBS: '\w'}}
    - {function: '(?P<VERBS>get|post|put|patch|delete)', if: {view.class: around}}
---
name: rails-routes
languages: [ruby]
facts:
  table.resources:
    - {call: '^resources?', capture: {PATH: 1}, paths: &routes ["**/config/routes.rb", "**/config/routes/"]}

  table.group:
    - {call: '^(namespace|scope|member|collection)', capture: {PATH: path|1, MODULE: module}, paths: *routes}

  table.route:
    - {call: '^(get|post|put|patch|delete)', capture: {PATH: 1, TARGET: to, ON: 'on'}, paths: *routes}
---
# Of several filter chains, the one without a matcher takes every path that the others leave.
name: spring-chains
languages: [java]
facts:
  auth.checked:
    - call: 'any(Request|Exchange)\(\)\.(authenticated|fullyAuthenticated|has\w+|denyAll)'
      where_not: {CONDITION: '.'}
      if: {chain.limited: file}
      unless: {chain.limited: body, chain.switched: file}
      everywhere: true
      keywords: [securityMatcher]

  chain.limited:
    - text: '\bsecurityMatchers?\(([^()]|\(([^()]|\([^()]*\))*\))*\)'

  chain.switched:
    - call: '@(Profile|Conditional\w*)|http\.(ant|request|mvc)Matcher'

  path.exempt:
    - {text: '"(?P<PATH>/[^"]*)"', if: {chain.limited: around}}
    - {fact: chain.limited, where_not: {MATCH: '^\w+\((\s*"/[^"]*",?)+\s*\)$'}}
