# The security rules of Cloud Firestore and Cloud Storage.
languages: [text]
facts:
  policy.open-to-all:
    - text: 'match\s+/(?P<TABLE>[\w{}=*-]+)\S*\s*\{[^{}]*?allow\s[\w, ]*\b(write|update|delete)\b[\w, ]*(;|:\s*if\s+(true\s*;|request\.time\s*<))'
      paths: ["*.rules"]
    - text: 'match\s+/(?P<TABLE>\{\w+=\*\*\}|\w+/\{(uid|userId)\})\S*\s*\{[^{}]*?allow\s[\w, ]*\b(write|update|delete)\b[\w, ]*:\s*if\s+request\.auth(\.uid)?\s*!=\s*null\s*;'
      paths: ["*.rules"]
    - text: 'match\s+/(?P<TABLE>\w+)/\S*\s*\{[^{}]*?allow\s[\w, ]*\b(write|update|delete)\b[\w, ]*:\s*if\s+request\.auth(\.uid)?\s*!=\s*null\s*;'
      if: {policy.names-owner: file}
      paths: ["*.rules"]

  policy.names-owner:
    - text: 'request\.auth\.uid\s*==|==\s*request\.auth\.uid'
