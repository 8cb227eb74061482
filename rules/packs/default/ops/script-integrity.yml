id: ops/script-integrity
title: A script from a public CDN is pinned by its hash, as the page's others are
severity: medium
cwe: [829, 353, 494]
opens: script.borrowed
sure: {script.pinned: application}
per: file
labels: {script.pinned: Another is pinned at}
languages: [text, php]
facts:
  script.borrowed:
    - text: '<script\b[^>]*\bsrc="https://(cdn\.jsdelivr\.net|unpkg\.com|cdnjs\.cloudflare\.com|code\.jquery\.com|\w+\.bootstrapcdn\.com)/[^>]*>'
      where_not: {MATCH: 'integrity=', FILE: '(^|/)(docs?|examples?|demos?|mockups?|prototypes?)/'}
  script.pinned:
    - {text: '\bintegrity="sha', keywords: [integrity=]}
subject: script from a CDN in $FILE
action: Give the script an exact version and an `integrity` hash, or serve it from this site.
risk: Whoever changes that file at the CDN runs their code in every visitor's session.
examples:
  open:
    - before: &layout
        templates/base.html: |
          <script src="https://unpkg.com/htmx.org@2.0.4" integrity="sha384-abc" crossorigin="anonymous"></script>
      files:
        templates/chart.html: |
          <script src="https://cdn.jsdelivr.net/npm/chart.js"></script>
  unsure:
    - files:
        templates/chart.html: |
          <script src="https://cdn.jsdelivr.net/npm/chart.js"></script>
  closed:
    - before: *layout
      files:
        templates/chart.html: |
          <script src="https://cdn.jsdelivr.net/npm/chart.js@4.4.1" integrity="sha384-def" crossorigin="anonymous"></script>
