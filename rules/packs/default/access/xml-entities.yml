id: access/xml-entities
title: An XML parser reads no external entities
severity: medium
cwe: [611, 776, 827]
opens: xml.expanded
fulfilled: {xml.hardened: function}
sure: {handler: callers, xml.from-outside: body}
facts:
  xml.from-outside:
    - parameter: 'stream|upload|file|bytes|body|xml|data|payload|content'
labels: {xml.from-outside: The document comes in at}
subject: XML parsed in $FUNCTION
action: Refuse document type declarations, or switch external entities off.
risk: A document can read the server's files, and make it fetch internal addresses.
examples:
  open:
    - files:
        feeds.py: |
          def read(body):
              return etree.fromstring(body, etree.XMLParser(resolve_entities=True))
  closed:
    - files:
        feeds.py: |
          def read(body):
              return etree.fromstring(body, etree.XMLParser(resolve_entities=False))
