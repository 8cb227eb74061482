id: run/derived-state
title: What hangs on a deleted or disabled record goes with it
severity: medium
cwe: [459, 613]
opens: derived.seen
if: {record.withdrawn: log}
unless: {derived.seen: earlier}
unsure: {derived.absent: later, derived.maybe-new: earlier, data.local: match}
fulfilled: {derived.cleared: later}
same: [SORT, KIND, VALUE]
subject: '$KIND[ ($DERIVED)], left behind by $RECORD'
action: Remove or invalidate the $KIND[ ($DERIVED)] of $RECORD.
risk: Sessions, caches and files go on serving what the record no longer allows.
examples:
  open:
    - log:
        - &seen {run: psql -Atc 'SELECT count(*) FROM sessions WHERE user_id = 7', output: '2'}
        - &disabled psql -c 'UPDATE users SET active = false WHERE id = 7'
  unsure:
    - log: [*seen, *disabled, psql -c 'DELETE FROM sessions WHERE user_id = 8']
  closed:
    - log: [*seen, *disabled, psql -c 'DELETE FROM sessions WHERE user_id = 7']
