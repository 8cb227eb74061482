# What Flask, FastAPI and Django Ninja spell alike.
languages: [python]
facts:
  route:
    - call: '@[\w.]+\.(route|api_route|get|post|put|patch|delete)'
      capture: {PATH: 1|rule|path}
      where: {MATCH: '(?s)methods\s*=\s*(?P<VERBS>[\[({][^\])}]*)|$'}
      where_not: {RECEIVER: '^(mock|unittest)'}
      ordered: true

  route.writes:
    - {fact: route, where: {ARGS: 'methods\s*=.*(post|put|patch|delete)'}}

  request.input:
    - parameter: '^\w+'
      where_not:
        MATCH: |
          ^(self|cls|request|req|response|db|session|settings|(current_)?user|background_tasks)\b|Depends|Security\(|
          :\s*(Annotated\[\s*)?(Current\w+|\w*(Dep|Db|Session|Service|Client|Repo\w*|Settings)|bool|float|Literal)\b
      if: {route: body}

  # A part of the URL that cannot hold a slash.
  request.segment:
    - {parameter: '^(?P<SEGMENT>\w+)', if: {route.segment: request}, same: SEGMENT}

  route.segment:
    - text: '["''/][{<]((int|uuid|slug|str|string):)?(?P<SEGMENT>\w+)[}>]'
      if: {route.registered: around}

  route.registered:
    - fact: route
      where: {ARGS: '.'}
    - fact: mount

  route.prefix:
    - {call: 'Blueprint|APIRouter', capture: {PATH: url_prefix|prefix}}
