# Migrations of a database whose public schema is served to browsers, as Supabase's is.
languages: [sql]
facts:
  table.exposed:
    - text: 'create\s+table\s+(if\s+not\s+exists\s+)?("?public"?\.)?"?(?P<TABLE>\w+)"?\s*\('
      paths: ["**/supabase/**"]

  table.guarded:
    - text: 'alter\s+table\s+(if\s+exists\s+)?(only\s+)?("?public"?\.)?"?(?P<TABLE>\w+)"?\s+(enable|force)\s+row\s+level\s+security'
    - text: 'revoke\s+all[^;]*?\son\s+(table\s+)?("?public"?\.)?"?(?P<TABLE>\w+)"?\s+from\s[^;]*\banon\b'
    - text: 'drop\s+table\s+(if\s+exists\s+)?("?public"?\.)?"?(?P<TABLE>\w+)"?\s*;\s*\z'

  # A loop or an event trigger may enable it for tables that it does not name.
  tables.guarded-in-bulk:
    - text: '(%I|\|\|)[^;]*enable\s+row\s+level\s+security'

  policy.open-to-all:
    - text: 'create\s+policy\s[^;]*?\son\s+("?public"?\.)?"?(?P<TABLE>\w+)"?\s+for\s+(all|update|delete)\s+(to\s+(anon|public)[\w, ]*\s+)?using\s*\(\s*true\s*\)'
      paths: ["**/supabase/**"]
    - text: 'create\s+policy\s[^;]*?\son\s+("?public"?\.)?"?(?P<TABLE>\w+)"?\s+(as\s+permissive\s+)?(to\s+(anon|public)[\w, ]*\s+)?using\s*\(\s*true\s*\)'
      paths: ["**/supabase/**"]
    - text: 'create\s+policy\s[^;]*?\son\s+("?public"?\.)?"?(?P<TABLE>\w+)"?\s+for\s+(all|update|delete)\s+to\s+authenticated\s+using\s*\(\s*true\s*\)'
      paths: ["**/supabase/**"]
    - text: 'create\s+policy\s[^;]*?\son\s+("?public"?\.)?"?(?P<TABLE>\w+)"?\s[^;]*?auth\.jwt\(\)\s*->>?\s*.user_metadata'
      paths: ["**/supabase/**"]

  # A function that writes with its owner's rights. Anyone may call one in the public schema, unless that is revoked.
  function.privileged:
    - text: 'create\s+(or\s+replace\s+)?function\s+("?public"?\.)?"?(?P<NAME>\w+)"?\s*\([^$]*\$\w*\$([^$]|\$\d)*\$\w*\$[^;]*;'
      where: {MATCH: '(?s)security\s+definer.*\b(update\s+\S+\s+set|delete\s+from|insert\s+into)|\b(update\s+\S+\s+set|delete\s+from|insert\s+into).*security\s+definer'}
      where_not: {MATCH: 'returns\s+(event_)?trigger|\(\s*\)\s*returns', NAME: 'view|click|count|log|track|audit|clean'}
      paths: ["**/supabase/**"]

  function.checks-caller:
    - text: 'auth\.(uid|role|jwt)\(\)|request\.jwt'
    - {text: '\b(if\s+not|perform)\s+[\w.]*(admin|role|member|owner|access|auth|perm)\w*\(', guess: true}

  function.revoked:
    - text: 'revoke\s+(all|execute)[^;]*?\son\s+function\s+("?public"?\.)?"?(?P<NAME>\w+)"?[^;]*\sfrom\s[^;]*\b(anon|public)\b'
    - {text: 'revoke\s+(all|execute)[^;]*?\son\s+(all\s+)?functions\b[^;]*\sfrom\s[^;]*\b(anon|public)\b', guess: true}
