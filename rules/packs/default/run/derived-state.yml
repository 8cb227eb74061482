id: run/derived-state
title: What hangs on a deleted or disabled record goes with it
severity: medium
cwe: [459, 613]
opens: record.withdrawn
if: {derived.seen: log}
unless: {record.withdrawn: earlier}
fulfilled: {derived.cleared: log}
subject: $DERIVED, left behind by $TABLE where $ROW
action: Remove or invalidate what $DERIVED holds for $TABLE where $ROW.
risk: Sessions, caches and files go on serving what the record no longer allows.
examples:
  open:
    - log:
        - &seen psql -c 'SELECT count(*) FROM sessions WHERE user_id = 7'
        - &disabled psql -c 'UPDATE users SET active = false WHERE id = 7'
  closed:
    - log: [*seen, *disabled, psql -c 'DELETE FROM sessions WHERE user_id = 7']
