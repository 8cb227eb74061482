id: data/stored-html
title: Text that people wrote is escaped before it becomes HTML
severity: medium
cwe: [79, 116, 80]
opens: markup.filled
per: file
defers_to: [data/html-escaping]
subject: unescaped text in $FUNCTION
action: Escape this text, or sanitise it where it is meant to be HTML.
risk: Whoever can write it can put their own script or links into a page or a mail that others trust.
examples:
  open:
    - files:
        static/comments.js: |
          function show(list, comments) {
            list.innerHTML = comments.map((it) => `<li><b>${it.author}</b> ${it.body}</li>`).join("")
          }
    - files:
        mailer.go: |
          package mailer

          func invitation(team Team) string {
          	return fmt.Sprintf("<p>%d people wait for you in %s.</p>", team.Size, team.Name)
          }
    - files:
        Views/Profile.cshtml: |
          <div>@Html.Raw(Model.Bio)</div>
  closed:
    - files:
        static/comments.js: |
          function show(list, comments) {
            list.innerHTML = comments.map((it) => `<li data-id="${it.id}">${escapeHtml(it.body)}</li>`).join("")
          }
    - files:
        mailer.go: |
          package mailer

          func invitation(team Team) string {
          	name := html.EscapeString(team.Name)
          	return fmt.Sprintf("<p>%d people wait for you in %s.</p>", team.Size, name)
          }
    - files:
        Views/Profile.cshtml: |
          <div>@Html.Raw(Sanitizer.Sanitize(Model.Bio))</div>
