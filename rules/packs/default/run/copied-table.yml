id: run/copied-table
title: A working copy of a table, database or disk is dropped
severity: medium
cwe: [530, 459]
opens: dataset.copied
unless: kept
unsure: {undoing.unknown: later, run.result: match, copy.lasting: match}
fulfilled: {dataset.dropped: later}
same: [NAME, MENTION]
subject: $NAME, a copy of $SOURCE
action: Drop $NAME once the result is verified.
risk: The copy has none of the original's policies, and what is erased there stays here.
examples:
  open:
    - log: [&copied psql -c 'CREATE TABLE users_before AS SELECT * FROM users', psql -f fix.sql]
  closed:
    - log: [*copied, psql -f fix.sql, psql -c 'DROP TABLE IF EXISTS public.users_before']
