id: data/personal-data-in-log
title: Addresses and query strings stay out of logs and error reports
severity: medium
cwe: [532, 359, 200]
opens: person.logged
sure: {masking.used: application, report.sent: match}
per: file
defers_to: [data/secret-in-log]
labels: {masking.used: The project masks them at}
facts:
  person.logged:
    - fact: log.written
      where: {ARGS: '([(,]|\$?\{|[^=!]=|\w:|%|\+)\s*[$*]?(\w+(\??\.|->))*(\w*email(_?address)?|phone(_?number)?|RawQuery|query_string|originalUrl)\s*([,}]|\)$|\+)'}
      where_not: {ARGS: 'hash|redact|mask|scrub|saniti|obfusc|has_?email|send_?email', FILE: 'scripts?/|seed|cli\b|cmd/|tools/|commands/', METHOD: 'debug|trace|^(with|child|bind)$'}
    - fact: report.sent
  # An error tracker is another company's, and keeps what it is sent.
  report.sent:
    - {call: '(sentry\w*|scope)\.set_?(user|tag|extra|context)s?', if: {person.read: sources}, where_not: {ARGS: 'hash|redact|mask|scrub'}, keywords: [sentry, Sentry]}
    - {set: 'send_?default_?pii', where: {VALUE: '^true$'}}
  person.read:
    - uses: '\w+\.(email|phone)$|RawQuery|query_string|originalUrl'
  masking.used:
    - call: '\w*((mask|redact|hash|scrub|obfuscate|anonymi[sz]e)_?(email|phone|pii))\w*'
      keywords: [askEmail, ask_email, edactEmail, edact_email, ashEmail, hash_email, crubEmail, askPhone, ask_phone, edactPII, edact_pii]
subject: personal data in the log of $FUNCTION
action: Log an id or a masked form instead.
risk: Logs and error reports are kept longer, and read by more people, than the records that they copy.
examples:
  open:
    - files:
        invite.py: |
          def invite(email):
              logger.info("invited %s", mask_email(email))

          def remind(member):
              logger.info("reminded %s", member.email)
  unsure:
    - files:
        invite.py: |
          def remind(member):
              logger.info("reminded %s", member.email)
  closed:
    - files:
        invite.py: |
          def remind(member):
              logger.info("reminded %s", member.id)
