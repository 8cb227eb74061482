id: ops/migration-protection
title: A migration switches back on what it switches off
severity: medium
cwe: [284, 693, 778]
opens: table.unguarded
fulfilled: {table.guarded-again: later}
same: [TABLE, WHAT]
subject: $WHAT of $TABLE
action: Enable it again at the end of the migration.
risk: The table stays without its policies or its triggers, and everyone goes on relying on them.
examples:
  open:
    - files:
        migrations/7_backfill.sql: |
          alter table orders disable row level security;
          update orders set total = 0 where total is null;
  closed:
    - files:
        migrations/7_backfill.sql: |
          alter table orders disable row level security;
          update orders set total = 0 where total is null;
          alter table orders enable row level security;
