# SvelteKit, Remix and React Router, Nuxt and Astro, which serve files by their place.
languages: [javascript]
setup: [hooks.server.ts, hooks.server.js, "server/middleware/*"]
entries: ["routes/**/+server.ts", "routes/**/+server.js", "routes/**/+page.server.ts", "routes/**/+layout.server.ts", "server/api/**", "server/utils/*", "app/routes/**"]
facts:
  route:
    - function: '(?P<METHOD>(?-i:GET|POST|PUT|PATCH|DELETE))'
      where: {FILE: '(routes|pages)(?P<PATH>/.*?)(/\+server|/index)?\.\w+$'}
      paths: ["+server.ts", "+server.js", "**/src/pages/**"]
    - {function: 'loader|action', where: {HEAD: '^export\b', FILE: 'routes(?P<PATH>/.*?)(/route)?\.\w+$'}, paths: ["**/app/routes/**"]}
    - {function: default, where: {HEAD: 'EventHandler', FILE: 'server(/routes)?(?P<PATH>/.*?)(/index)?(\.(?P<METHOD>get|post|put|patch|delete))?\.\w+$'}, paths: ["**/server/api/**", "**/server/routes/**"]}
    - {function: '\w+', where: {HEAD: '^\w+:\s*async\s*\(\s*(\{|event)'}, paths: ["+page.server.ts", "+page.server.js"]}

  handler:
    - {function: 'load|handle', paths: ["+page.server.*", "+layout.server.*", "hooks.server.*"]}

  middleware:
    - {function: handle, paths: ["hooks.server.*"], everywhere: true}
    - {function: default, paths: ["**/server/middleware/*"], everywhere: true}

  request.input:
    - {parameter: '^\{[^}]*\bparams\b', paths: ["+*.server.*", "+server.*", "**/app/routes/**", "**/src/pages/**"]}
    - uses: 'event\.(context\.)?params'
    - call: '^(getQuery|readBody|getRouterParams?|get(Request)?Header|readFormData|readRawBody|getValidated(Query|RouterParams))'

  request.body:
    - call: '^readBody'

  credential.read:
    - {call: '^get(Request)?Header', where: {ARGS: 'authorization|key|token|secret'}}

  caller.known:
    - call: 'getUserSession|serverSupabaseUser|locals\.(safeGetSession|auth)'

  auth.checked:
    - {call: '^requireUserSession', paths: ["**/server/**"], keywords: [requireUserSession]}
    - {call: '^require\w+', where: {ARGS: '^\(event\b'}, paths: ["**/server/**"], guess: true}  # Nuxt imports its helpers by itself

  redirect.sent:
    - {call: '^sendRedirect|sveltejs\.kit\.redirect', capture: {VALUE: 2}}

  upload.read:
    - call: '^readMultipartFormData'

  # SvelteKit sets HttpOnly and Secure by itself.
  cookie.protected:
    - {fact: cookie.set, where: {RECEIVER: '^(event\.)?cookies$'}, where_not: {ARGS: '(httpOnly|secure):\s*false'}, if: {sveltekit.used: file}}

  sveltekit.used:
    - imports: '@sveltejs/kit|\./\$types|\$lib/.*'

  csrf.exempted:
    - &origin-unchecked {set: checkOrigin, where: {VALUE: '^false$'}}

  cookie.authenticates:
    - *origin-unchecked
---
# A component of Vue or Svelte is read only for Markdown that it shows as it comes.
name: components
languages: [text]
facts:
  markup.filled:
    - {text: '\bv-html=|\{@html\b', if: {component.renders-markdown: file}, unless: {component.sanitises: file}, paths: ["*.vue", "*.svelte"]}

  component.renders-markdown:
    - text: '\b(marked(\.parse)?|makeHtml)\(|\bhtml:\s*true'

  component.sanitises:
    - text: 'saniti[sz]e|purify|\bxss\b|\.md\?raw'
