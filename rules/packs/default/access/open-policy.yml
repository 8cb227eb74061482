id: access/open-policy
title: A policy for writes or for private rows says whose they are
severity: medium
cwe: [863, 284, 862]
opens: policy.open-to-all
same: TABLE
subject: policy on $TABLE
action: Limit the policy to the row's owner, or to the role that it is meant for.
risk: Anyone with the project's public key can read or change every row of $TABLE.
examples:
  open:
    - files:
        supabase/migrations/3_policy.sql: |
          create policy "edit" on public.notes for all using (true);
  closed:
    - files:
        supabase/migrations/3_policy.sql: |
          create policy "edit" on public.notes for all using (auth.uid() = owner);
    - files:
        supabase/migrations/3_policy.sql: |
          create policy "edit" on public.notes for all to service_role using (true);
