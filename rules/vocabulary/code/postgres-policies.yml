# Migrations of a database whose public schema is served to browsers, as Supabase's is.
languages: [sql]
facts:
  table.exposed:
    - text: 'create\s+table\s+(if\s+not\s+exists\s+)?("?public"?\.)?"?(?P<TABLE>\w+)"?(\s*\(|\s+as\b)'
      paths: ["**/supabase/**"]
    # Elsewhere, a tenant's table owes it where the project's other tables have it.
    - text: 'create\s+table\s+(if\s+not\s+exists\s+)?("?public"?\.)?"?(?P<TABLE>\w+)"?\s*\([^;]*\b(tenant|org|organi[sz]ation|workspace)_id\b'
      where_not: {FILE: 'supabase/'}
      if: {tenants.isolated: application}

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
    - text: 'create\s+policy\s[^;]*?\son\s+("?public"?\.)?"?(?P<TABLE>\w+)"?\s+for\s+(all|update|delete)\s+(to\s+[\w, ]+\s+)?using\s*\(\s*(auth\.uid\(\)\s+is\s+not\s+null|auth\.role\(\)\s*=\s*.authenticated.)\s*\)'
    - text: 'create\s+policy\s[^;]*?\son\s+storage\.(?P<TABLE>objects)\s[^;]*;'
      where: {MATCH: 'for\s+(all|update|delete)\b|bucket_id\s*=\s*.\w*(private|doc|invoice|receipt|contract|export|attachment)'}
      where_not: {MATCH: 'auth\.(uid|jwt)|owner|service_role|foldername|\w+\(\s*(name)?\)\s*\)'}
    - text: 'create\s+policy\s[^;]*?\son\s+("?public"?\.)?"?(?P<TABLE>\w*(message|invoice|order|payment|token|secret|key|note|journal|document|address|invit|patient|subscription)\w*)"?\s+for\s+select\s+(to\s+(anon|public|authenticated)[\w, ]*\s+)?using\s*\(\s*true\s*\)'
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

  tenants.isolated:
    - text: 'create\s+policy\s[^;]*current_setting\('

  view.exposed:
    - text: 'create\s+(or\s+replace\s+)?(materialized\s+)?view\s+("?public"?\.)?"?(?P<TABLE>\w+)"?\s[^;]*;'
      where_not: {MATCH: 'security_invoker\s*(=\s*(on|true)|\))|auth\.uid\(\)', TABLE: 'public|leaderboard|stats'}
      paths: ["**/supabase/**"]

  view.guarded:
    - text: 'alter\s+view\s+("?public"?\.)?"?(?P<TABLE>\w+)"?\s+set\s*\(\s*security_invoker\s*=\s*(on|true)'
    - fact: table.guarded

  store.public:
    - {text: 'insert\s+into\s+storage\.buckets\s*\([^)]*\bpublic\b[^;]*\btrue\b', where: {MATCH: 'values\s*\(\s*.[\w-]*(private|doc|invoice|receipt|contract|export|attachment|report|backup|resume|kyc|statement)'}}

  role.all-powerful:
    - {text: '(create|alter)\s+(role|user)\s+"?(?P<NAME>\w+)"?[^;]*\s(superuser|bypassrls)\b|grant\s+all(\s+privileges)?\s+on\s+\*\.\*', where_not: {MATCH: 'admin|postgres|root|migrat', FILE: 'dev|local|test|init|seed'}}
    - {text: 'grant\s+(all|[\w, ]*(insert|update|delete))[\w, ]*\son\s+all\s+tables[^;]*\sto\s+"?\w*(read|report|analy|metabase|grafana|\bbi\b)'}

  table.unguarded:
    - text: 'alter\s+table\s+(only\s+)?("?\w+"?\.)?"?(?P<TABLE>\w+)"?\s+disable\s+(?P<WHAT>row\s+level\s+security|trigger\s+\w+)'
      where_not: {FILE: 'down|rollback|revert|seed'}
      unless: {table.dropped: later}
      same: TABLE

  table.guarded-again:
    - text: 'alter\s+table\s+(only\s+)?("?\w+"?\.)?"?(?P<TABLE>\w+)"?\s+enable\s+(always\s+)?(trigger\s+(all|user)\b|(?P<WHAT>row\s+level\s+security|trigger\s+\w+))'

  table.dropped:
    - text: 'drop\s+table\s+(if\s+exists\s+)?("?\w+"?\.)?"?(?P<TABLE>\w+)'

  table.copied:
    - text: 'create\s+(unlogged\s+)?table\s+(if\s+not\s+exists\s+)?("?\w+"?\.)?"?(?P<TABLE>\w*(backup|bak|old|tmp|temp|copy|snapshot)\w*)"?\s+as\s+(select|table)\b[^;]*(user|customer|account|member|patient|payment|card|token|password|email)'
      where_not: {FILE: 'supabase/'}
