id: data/markdown-html
title: HTML that is made from people's Markdown is sanitised
severity: medium
cwe: [79, 116, 80]
opens: markdown.rendered
unless: {markdown.own: callers, markdown.shown-raw: match}
fulfilled: {html.sanitised: onward, html.sanitised-around: around}
unsure: {html.sanitised-elsewhere: match}
sure: {markdown.authored: callers, markup.escaped: value}
labels: {markdown.authored: People's text comes in at, markup.escaped: Its source is cleaned too early at}
facts:
  # Of the libraries that pass raw HTML or `javascript:` links through, unless they are told not to.
  markdown.rendered:
    - {call: '^marked(\.parse)?|^markdown2?\.markdown|converter\.makeHtml|blackfriday\.Run|Markdown\.ToHtml|Str\.markdown|Parsedown(\(\)|\.instance\(\))\.text|Kramdown\.Document\.new', capture: {VALUE: 1}, where_not: {ARGS: 'html_input|safe_mode|[pP]ipeline'}}
    - {call: '\w*(md|markdown\w*)(\(\))?\.(render|Convert)', capture: {VALUE: 1}, if: {markdown.lets-html-through: file}}
  markdown.lets-html-through:
    - {set: html, where: {VALUE: '^true$'}}
    - call: WithUnsafe
    - {uses: 'Redcarpet\.Render\.HTML', where_not: {ARGS: 'filter_html|escape_html'}}
  markdown.own:
    - call: 'readFile(Sync)?|read_text|^open|File\.read\w*|file_get_contents|matter'
  # There `data/stored-html` speaks for it.
  markdown.shown-raw:
    - {fact: markdown.rendered, if: {markup.trusted: callers}, unless: {markup.escaped: value}}
  markdown.authored:
    - name: '\w*(comment|review|reply|bio|message|note|listing|ticket|answer)s?\w*'
  html.sanitised:
    - {fact: markup.escaped, where_not: {NAME: 'replace'}}
  html.sanitised-around:
    - fact: html.sanitised
    - {call: '.*', if: {html.sanitised: callee}}
  html.sanitised-elsewhere:
    - {fact: markdown.rendered, if: {html.sanitised: callers}, unless: {markup.escaped: value}}
subject: Markdown rendered in $FUNCTION
action: Sanitise the HTML that comes out, not the Markdown that goes in.
risk: Whoever writes the text can put a script or a `javascript:` link into the page.
examples:
  open:
    - files:
        comments.js: |
          export function render(comment) {
            return marked.parse(DOMPurify.sanitize(comment.body))
          }
  closed:
    - files:
        comments.js: |
          export function render(comment) {
            return DOMPurify.sanitize(marked.parse(comment.body))
          }
