id: access/definer-function
title: A database function that writes with its owner's rights checks who calls it
severity: medium
cwe: [862, 269, 284]
opens: function.privileged
fulfilled: {function.checks-caller: match, function.revoked: application}
same: NAME
subject: function $NAME
action: Check `auth.uid()` inside $NAME, or revoke it from `public`, `anon` and `authenticated`.
risk: Anyone with the project's public key can call it, and row-level security does not apply.
examples:
  open:
    - files:
        supabase/migrations/4_credit.sql: |
          create function public.add_credit(who uuid, amount int) returns void language sql security definer as $$
            update profiles set credit = credit + amount where id = who;
          $$;
  closed:
    - files:
        supabase/migrations/4_credit.sql: |
          create function public.add_credit(who uuid, amount int) returns void language sql security definer as $$
            update profiles set credit = credit + amount where id = who;
          $$;
          revoke execute on function public.add_credit from public, anon, authenticated;
