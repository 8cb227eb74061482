id: data/secret-in-response
title: A stored secret is not sent back to whoever reads its record
severity: medium
cwe: [200, 522, 201]
opens: secret.returned
per: file
facts:
  secret.returned:
    - set: '^\w*(password(_?hash)?|api_?(key|secret)|(client|webhook|signing|totp)_?secret|private_?key|(access|refresh|bot|auth)_?token)'
      where: {VALUE: '^[\w$]+(\??\.|->)[\w.?>-]*(password(_?hash)?|key|secret|token)(\s*(\|\||\?\?|or)\s*(null|None|""|''''))?$'}
      where_not:
        NAME: 'has_?[a-z]|is_?[a-z]|mask|public|require|must|need'
        PLACE: 'creat|regen|rotat|generat|issue|mint|log_?-?in|sign_?-?(in|up)|regist|refresh|token|callback|exchange|setup|enrol|reveal|reset|auth|verify|(\b|_)post(\b|_)|\.store$'
      if: {record.sent: around}
    # A stored type that is written out with the field in it.
    - {string: '(\b(gorm|db|bun):".*json:"|^json:")(?P<NAME>(\w+_?)?(secret(_?key)?|password(_?hash)?|api_?key|private_?key|(access|refresh)_?token))[",]', where: {MATCH: '\b(gorm|db|bun):"'}, where_not: {NAME: '^(has|is|must|require)'}}
    - text: '^class \w+(Response|Out|Read)\(.*\n(([ \t].*)?\n){0,30}?[ \t]+(?P<NAME>\w*(password|api_key|secret|private_key|refresh_token)): (Optional\[)?str'
      where_not: {MATCH: '^class \w*(Token|Login|Auth|Creat|Setup|Reset|Key|Secret|Regist)', NAME: 'mask|has_'}
  record.sent:
    - {fact: response.sent, where: {NAME: 'json|response|respond|render|^Ok$'}, where_not: {ARGS: '=>\s*\{|\bfunc\('}}
subject: $NAME in a response
action: Leave the secret out of the response, or send only whether it is set.
risk: Everyone who may read the record gets a credential that they can use elsewhere.
examples:
  open:
    - files:
        mail.js: |
          router.get("/mail/settings", async (req, res) => {
            const saved = await loadSettings()
            res.json({ host: saved.host, smtpPassword: saved.smtpPassword })
          })
    - files:
        model/hook.go: |
          package model

          type Hook struct {
          	Secret string `db:"secret" json:"secret"`
          }
  closed:
    - files:
        mail.js: |
          router.get("/mail/settings", async (req, res) => {
            const saved = await loadSettings()
            res.json({ host: saved.host, hasPassword: Boolean(saved.smtpPassword) })
          })
