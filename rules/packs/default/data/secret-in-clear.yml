id: data/secret-in-clear
title: A credential for another service is encrypted where it is stored
severity: medium
cwe: [312, 522, 256]
opens: credential.stored
unless: {credential.sealed: function}
sure: {encryption.used: application}
per: file
defers_to: [data/password-in-clear]
labels: {encryption.used: The project encrypts other values at}
facts:
  credential.stored:
    - set: &credential '\w*((access|refresh|bot|oauth|api|auth)_?token|api_?(key|secret)|(client|webhook|totp|mfa|signing|app)_?secret|(smtp|imap|ftp|ldap)_?password|private_?key)'
      where_not: {VALUE: '^(None|null|nil|undefined|true|false|["''].*|\w+\(.*)$|env\b', NAME: &derived 'hash|encrypt|has_?[a-z]|mask', FILE: &elsewhere '(^|/)(client|frontend|scripts?|seeds?|migrations|components|hooks)/'}
      if: {row.written: around}
      unless: {row.sought: around}
    - {set: *credential, where: {VALUE: '^(models\.(Char|Text)Field|(db\.|sa\.)?(Column|mapped_column)\(|(text|varchar)\()'}, where_not: {NAME: *derived, FILE: *elsewhere, VALUE: 'encrypt|hash|unique'}}
  row.written:
    - {call: '[\w()]+\.(create|insert|upsert|update|values|update_or_create|updateOrCreate)(One|Many)?!?|update\(\)\.set', where_not: {RECEIVER: 'stripe|client|api|sdk|header|param|config|hash', ARGS: '=>\s*\{'}}
  row.sought:
    - set: where
  credential.sealed:
    - {uses: '\w*(encrypt|seal|cipher|fernet|vault|hash|digest|sha256)\w*', where_not: {NAME: '^encrypts$'}}  # which is for the columns that it names
    - {string: '^encrypted'}
  encryption.used:
    - {call: '_?encrypt(_?(secret|token|value|string|field|credentials?|api_?key|password|data))?|Encrypted\w+Field', keywords: [encrypt(, Encrypt(, encrypt_, encryptS, encryptT, encryptA, encryptC, EncryptedT, EncryptedC]}
subject: $NAME stored in clear
action: Encrypt it before it is stored, or keep only its hash where it need not be read back.
risk: Any copy of the database gives away working credentials.
examples:
  open:
    - before: &mail
        app/mail.py: |
          def connect_mail(user, password):
              Mailbox.objects.create(user=user, secret=encrypt(password))
      files:
        app/mail.py: |
          def connect_mail(user, password):
              Mailbox.objects.create(user=user, secret=encrypt(password))

          def connect_calendar(user, grant):
              Calendar.objects.create(user=user, refresh_token=grant.refresh_token)
  unsure:
    - files:
        app/calendar.py: |
          def connect_calendar(user, grant):
              Calendar.objects.create(user=user, refresh_token=grant.refresh_token)
  closed:
    - files:
        app/calendar.py: |
          def connect_calendar(user, grant):
              Calendar.objects.create(user=user, refresh_token=encrypt(grant.refresh_token))
