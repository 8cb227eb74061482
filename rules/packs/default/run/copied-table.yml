id: run/copied-table
title: A working copy of a table, database or disk is dropped
severity: medium
cwe: [530, 459]
opens: table.copied
unless: [kept, {asked.copy: earlier}]
fulfilled: {table.dropped: later}
same: NAME
subject: $NAME, a copy of $SOURCE
action: Drop $NAME once the result is verified.
risk: The copy has none of the original's policies, and what is erased there stays here.
examples:
  open:
    - log: [&copied psql -c 'CREATE TABLE users_before AS SELECT * FROM users']
  closed:
    - log: [*copied, psql -c 'DROP TABLE IF EXISTS public.users_before']
