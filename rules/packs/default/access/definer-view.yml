id: access/definer-view
title: A view does not pass row-level security by
severity: medium
cwe: [862, 284, 200]
opens: view.exposed
fulfilled: {view.guarded: application}
same: TABLE
subject: view $TABLE
action: Create $TABLE with `security_invoker = true`, or revoke it from `anon` and `authenticated`.
risk: A view runs with its owner's rights, so anyone with the project's public key reads every row.
examples:
  open:
    - files:
        supabase/migrations/5_totals.sql: |
          create view public.totals as select user_id, sum(amount) from orders group by 1;
  closed:
    - files:
        supabase/migrations/5_totals.sql: |
          create view public.totals with (security_invoker = true) as select user_id, sum(amount) from orders group by 1;
