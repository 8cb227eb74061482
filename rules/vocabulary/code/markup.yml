# Text that people wrote, and the ways in which it becomes HTML without being escaped.
facts:
  markup.filled:
    - {fact: markup.inserted, if: {text.written: value}}
    - {fact: markup.inserted, where: {VALUE: '^\W*\w*(name|title|subject|description|comment|notes?|reason|message|body)\b'}, if: {text.written: sources}, unless: {markup.escaped: sources}}
    # Where the file escapes other values, any field between tags is suspect.
    - {fact: markup.inserted, where: {VALUE: '\w(\.|->)\w+$', LEAD: '>[^<>]*$'}, where_not: {VALUE: '(total|num\w*|amount|price|score|percent\w*|index|rank|year|days?|hours?|minutes?|ms|level|version|type|kind|state|severity|code|width|height|lat|lng)$'}, if: {markup.escaped: file}}
    - {fact: markup.inserted, where: {VALUE: '^\W*(\w*name|title|message)\b', FILE: 'mail|notif'}, if: {text.handed-in: value}}
    - fact: markup.trusted
      where_not: {VALUE: '^\W*(html|f?["''`])|svg|icon|script|css|style'}
      if: {text.authored: value}
      unless: {markup.escaped: value}
    - {fact: markdown.rendered, unless: {markup.sanitised: callers}}
    # Template engines that escape nothing until they are told to.
    - {call: 'jinja2\.Environment', where_not: {ARGS: 'autoescape\s*=\s*[^F]'}, if: {page.named: file}}
    - {imports: 'text/template', if: {html.written: file}}
    - {call: 'replace(All)?', capture: {KEY: 1, VALUE: 2}, where: {KEY: '^\W+\{+\s*\w*(name|title|message|comment|reason)', FILE: 'mail'}, if: {page.named: file}, unless: {markup.escaped: body}}
    # The browser undoes HTML's escaping before it runs an attribute as script.
    - {inserted: '\son[a-z]+="[^"]*''$', where: {VALUE: 'name|title|search|query|text|label|description|message|path'}, where_not: {VALUE: 'js|json|encode|replace|attr|safe|(ids?|key)\W*$'}, unless: {markup.tagged: around}}
    # A link may be `javascript:`, and the project has a helper for that.
    - {text: '\bhref=\{(?P<VALUE>\w+(\??\.\w+)*\??\.\w*(url|website|link))\}\s+target=', if: {link.vetted: application}, unless: {link.vetted: body}, keywords: [_blank]}
    # JSON may hold `</script>`.
    - {set: '^__html', where: {VALUE: '^JSON\.stringify\([^()]*\)$'}, if: {text.written: sources}}
    - {inserted: '\s(title|alt|value|href|placeholder|data-[\w-]+|aria-label)="[^"<>]*$', where: {VALUE: '^(this\.)?_?esc\w*\(.*\.\w*(name|title|description|comment|notes?|subject|label|url|text|args|message|value)'}, if: {escaper.partial: file}}

  # The browser's own serialiser leaves quotes as they are, so its result can end an attribute.
  escaper.partial:
    - {function: '_?esc\w*', where: {VALUE: '(textContent|innerText|createTextNode)(?s:.*)return \w+\.innerHTML\s*;?\s*\}$'}}

  # These let through the HTML that is written in the Markdown.
  markdown.rendered:
    - {call: '^marked(\.parse(Inline)?)?|^markdown2?\.markdown|makeHtml|blackfriday\.(Run|Markdown\w*)|Markdown\.ToHtml|Kramdown\.Document\.new', where_not: {ARGS: '^\(["''`]', FILE: &own-pages 'docs?/|help|blog|legal|changelog|scripts?/'}}
    - {call: 'Str\.(inline)?markdown', where_not: {ARGS: html_input, FILE: *own-pages}}
    - {uses: '^rehypeRaw$|html\.WithUnsafe', where_not: {FILE: *own-pages}}

  link.vetted:
    - {call: '(is|get|to)?(safe|saniti[sz]e)(External|Http|Link)?(Url|Href)', keywords: [afeHref, afeUrl, anitizeUrl, anitizeHref, afeExternal, afeHttpUrl]}

  page.named:
    - text: '\.html\b|html_?(body|content|template)'

  markup.sanitised:
    - name: '\w*(saniti[sz]|purif|bleach|nh3|bluemonday|DisableHtml|insane|filterXSS)\w*|escape(Html)?'

  markup.inserted:
    - inserted: '(?P<LEAD><(html|body|div|p|a|h[1-6]|span|td|th|li|title|b|i|em|strong|small|pre|code|input|br|img|option|button|label|textarea|blockquote|meta)[ />].*)'
      where: &as-it-is
        VALUE: |
          ^\s*[$@]?[\w$]+((\??\.|->|&\.)\w+|\[["':]\w+["']?\]|\.get\(["']\w+["'][^()]*\)|\.(get\w+|trim|strip|title|toUpperCase|toLowerCase)\(\))*
          (\s*(\|\||\?\?|or\b)\s*([\w$.?]+|"[^"]*"|'[^']*'))*\s*$
      where_not: &not-text
        VALUE: '(?-i:^[A-Z_]+\b)|html|safe|escap|encoded|class|style|colou?r|icon|svg|rows?$|^\w+content$|(ids?|count|length|size|date|time|at)\s*$|^(t|i18n|labels?|strings|copy|config|settings|env)\b'
      if: {markup.shown: file}
      unless: {markup.tagged: around, markup.escaped: value, html.written: value}

  # A field that people fill in.
  text.written:
    - uses: &free-text '[\w$]+\.(get)?\w*(name|title|description|comment|notes?|subject|e?mail|reason|bio|caption|summary|author|address|location|body|content)(_?template)?$'
      where_not: &the-operators {NAME: '^(config|settings|env|process|os|t|i18n|labels?|strings|copy|branding|theme|translations?)\b|(app|site|class|tag|brand|product|icon|field|month|day|host|model)_?name|textContent|__'}
    - uses: '[\w$]+\.(message|text)$'
      where_not: {NAME: '^(e|ex|err\w*|t|config)\.'}
    - text: '(\[|\.get\(|getattr\(\w+, )["'':]\w*(name|title|description|comment|notes?|subject|e?mail|reason|message)\b'
    - parameter: '(^|[\s$])((user|display|first|last|full|sender|inviter|recipient|customer|org\w*|team|project)_?name|comment|reason|notes?|description)\b'

  text.handed-in:
    - parameter: '\b(\w*name|title|message)\b'

  text.authored:
    - {uses: '[\w$]+\.\w*(name|title|description|comment|notes?|bio|body|content|message|snippet)$', where_not: *the-operators}

  # The framework is told not to escape it.
  markup.trusted:
    - {call: 'mark_safe|^Markup|template\.HTML|^raw|^HtmlString|^MarkupString|bypassSecurityTrustHtml', capture: {VALUE: 1}}
    - {call: html_safe, capture: {VALUE: receiver}, where_not: {VALUE: '^["<]'}}
    - set: '^__html'
    - {set: '(inner|outer)HTML', where_not: {VALUE: '["''`]'}}

  markup.shown:
    - text: '\b(inner|outer)HTML\b|insertAdjacentHTML|\.html\(|document\.write|\b(bindPopup|bindTooltip|setHTML|setContent)\(|__html|mark_safe|\bMarkup\(|html_safe|HtmlString|template\.HTML'
    - text: 'text/html|HTMLResponse|HttpResponse\(|http\.ResponseWriter|\bres\.send\(|\bhtml_?(body|content|message)\b|\bhtml\s*[:=]'
    - string: '<\w+ [^<>]*\b(class|style|href)=|^parse_mode$'
    - name: 'parse_?mode'
    - {string: '<(html|body|p|div|h[12])\b', where: {FILE: 'mail|notif|digest|newsletter'}}

  markup.escaped:
    - {fact: html.escaped, where: {MATCH: 'replace|escape'}}
    - {call: '\w*(escape|saniti[sz]e|purify|htmlencode|htmlspecialchars|htmlentities|strip_?tags|encode_?html|safe_?html|safe_?json)\w*(\.\w+)?|^_?(esc\w*|h|e|xss)|\w*encoder(\.\w+)?\.encode|Encode\.forHtml\w*|bleach\.\w+|nh3\.\w+|he\.encode|format_html\w*|render_to_string|content_tag|tag\.(div|span|p|a|li|td|strong)|codeToHtml|highlight\w*|renderToString'}
    - {call: 'replace(All)?', where: {ARGS: 'u003c'}}

  # These escape what is put into them.
  markup.tagged:
    - {call: '^(html|svg|safeHtml)', where: {ARGS: '^`'}}
---
name: templates
languages: [text, php]
facts:
  markup.filled:
    - text: '(Html\.Raw\(|\(MarkupString\)|\{!!|<%=\s*raw\b|<%==|\{@html\b|\bv-html="|\bx-html="|\bth:utext="|\{\{\{)\s*(?P<VALUE>([^\n"}%()!]|\(([^()\n]|\([^()\n]*\))*\))*)'
      where: &authored {VALUE: '(\.|->|\$)\w*(name|title|description|comment|notes?|bio|body|content|message|text|summary|about)\b|markdown|marked|json_encode|\bnl2br'}
      where_not: &cleaned {VALUE: 'saniti|purif|clean|escape|encode\(\w|\be\(|safe|strip_tags|locali[sz]er|\b(__|t|trans)\(|JsonSerializer|JSON_HEX|Form::|Html::|icon|svg|slot|errors|config\(|links\(|^\s*(render|to|format)\w*\('}
    - {text: '\{\{(?P<VALUE>[^\n}]*)\|\s*safe\b', where: {VALUE: '\.\w*(name|title|description|comment|notes?|bio|body|content|message|summary)\b|markdown|_json\b'}, where_not: {VALUE: 'saniti|bleach|clean|escape|tojson|form\.|field\.'}}
    - {text: '<%=(?P<VALUE>[^\n%]*)\.html_safe\b', where: *authored, where_not: *cleaned}
    - {text: '"[^"\n]*#\{(?P<VALUE>[@\w.]*(name|title|description|comment|notes?|label|text|message|unit))\}[^"\n]*"\.html_safe\b'}
    - {text: '<%-(?P<VALUE>[^\n%]*)', where: *authored, where_not: {VALUE: 'include|saniti|escape|^\s*body'}, paths: ["*.ejs"]}
    # A script in the page, where its template literals hold a field as it came.
    - text: '(>[^<>\n]*?|\s(title|alt|value|href|src|data-[\w-]+)="[^"<>\n]*?)\$\{(?P<VALUE>[\w?]+(\.[\w?]+)*\.\w*(name|title|description|comment|notes?|subject|e?mail|reason|bio|author|body|content))\s*(\|\|[^{}\n]*)?\}'
      keywords: [innerHTML, insertAdjacentHTML, .html(, bindPopup]
      paths: &pages ["*.html", "*.htm", "*.cshtml", "*.erb", "*.blade.php", "*.ejs", "*.jinja*", "*.twig", "*.tmpl", "*.gohtml", "*.hbs", "*.vue", "*.svelte", "*.astro"]
    - {text: '<\w+[^<>\n]*(>[^<>\n]*?|=")["'']\s*\+\s*\(?(?P<VALUE>\w+(\.\w+)*\.\w*(name|title|description|comment|notes?|subject|e?mail|reason|bio|author|body|content))\s*(\+|\|\|)', paths: *pages, keywords: [innerHTML, insertAdjacentHTML, .html(, bindPopup]}
    - {text: '\bmarked(\.parse)?\((?P<VALUE>[\w.]+)', paths: *pages, unless: {page.sanitised: file}, keywords: [v-html, x-html, "@html", innerHTML]}
    - text: '\s(on[a-z]+|x-data|x-init|x-on:[\w.]+|@click[\w.]*)="[^"\n]*''[^"''\n]*(\{\{\s*|<%=\s*|@\(?|\$\{(esc\w*\()?)(?P<VALUE>[$@]?\w+((\.|->)\w+)*(\.|->)\w*(name|title|description|comment|notes?|subject))\s*(\)?\}|%>|[)''])'
      paths: *pages
    - {text: '\s(title|alt|value|href|placeholder|data-[\w-]+|aria-label)="\$\{(?P<VALUE>_?esc\w*\(\w+\.[^{}\n]*)\}', paths: *pages, if: {escaper.partial: file}, keywords: [innerHTML]}

  escaper.partial:
    - text: 'function _?esc\w*\([^{}]*\{[^{}]*(textContent|innerText|createTextNode)[^{}]*return \w+\.innerHTML\s*;?\s*\}'

  page.sanitised:
    - text: 'purify|saniti[sz]e'
