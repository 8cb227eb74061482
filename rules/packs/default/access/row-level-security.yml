id: access/row-level-security
title: A table that browsers can reach has row-level security
severity: high
cwe: [862, 284, 732]
opens: table.exposed
fulfilled: {table.guarded: application}
unsure: {tables.guarded-in-bulk: application}
same: TABLE
subject: table $TABLE
action: Enable row-level security on $TABLE, with policies for those who need it.
risk: Anyone with the project's public key can read and change every row.
examples:
  open:
    - files:
        supabase/migrations/2_notes.sql: |
          create table public.notes (id uuid primary key, body text);
          alter table public.tags enable row level security;
  closed:
    - files:
        supabase/migrations/2_notes.sql: |
          create table public.notes (id uuid primary key, body text);
          alter table public.notes enable row level security;
