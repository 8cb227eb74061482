languages: [javascript]
setup: [middleware.ts, middleware.js, proxy.ts]
entries: ["app/**/route.ts", "app/**/route.js", "app/**/page.tsx", "app/**/actions.ts", "pages/api/**"]
facts:
  route:
    - function: '(?P<METHOD>(?-i:GET|POST|PUT|PATCH|DELETE))'
      where: {FILE: '(^|/)app(?P<PATH>/.*)/route\.\w+$|$'}
      paths: [route.ts, route.js, route.tsx]
    - {function: '\w+', where: {HEAD: '^export default', FILE: 'pages(?P<PATH>/api/.*?)(/index)?\.\w+$'}, paths: ["**/pages/api/**"]}

  route.writes:
    - {fact: route, where: {VALUE: 'method\s*[!=]==?\s*.(post|put|patch|delete)'}, paths: ["**/pages/api/**"]}

  # Anyone can call a server action, whichever page it was written for.
  action:
    - {function: '\w+', where: {HEAD: '^export\b'}, if: {actions.file: file}, keywords: [use server]}
    - {function: '\w+', where: {VALUE: '^\{\s*["'']use server'}, keywords: [use server]}

  actions.file:
    - {string: '^use server$', where_not: {FUNCTION: '.'}}

  handler:
    - fact: action
    - {function: '\w+', where: {HEAD: '^export default async'}, paths: [page.tsx, page.jsx]}
    - {function: 'middleware|proxy', paths: [middleware.ts, middleware.js, proxy.ts]}
    - {function: authorize, where: {HEAD: credentials}}

  middleware:
    - {text: '(?s)\A.*\bexport\s+(default\b|(async\s+)?(function|const)\s+(middleware|proxy)\b|(const\s+)?\{[^}]*\b(middleware|proxy|default)\b).*', paths: [middleware.ts, middleware.js, proxy.ts], everywhere: true}

  middleware.only:
    - {text: '["''](?P<PATH>/[\w/-]*)[^"'']*["'']', if: {middleware.matcher: around}}

  middleware.matcher:
    - set: matcher

  middleware.except:
    - {string: '^/\(\(\?!(?P<PATH>[^)]*)\)'}

  request.input:
    - {parameter: '.', if: {action: body}, where_not: {MATCH: '^_|prev|state'}}
    - {parameter: '\b(search)?params\b', paths: [route.ts, route.js, page.tsx]}
    - uses: '(context|ctx|props)\.params'

  upload.read:
    - {call: '(req|request)\.formData', if: {file.taken: body}}

  file.taken:
    - name: '(?-i:File|Blob)|arrayBuffer'

  auth.checked:
    - call: 'auth(\(\))?\.protect|withApiAuthRequired'
    - imports: 'next-auth/middleware'
    - {text: '\bauth as middleware\b', guess: true}

  auth.used:
    - {imports: 'next-auth.*|@clerk/.*|better-auth.*|lucia|iron-session', keywords: [next-auth, "@clerk/", better-auth, iron-session]}
    - {fact: auth.checked, if: {action: around}, keywords: [use server]}
