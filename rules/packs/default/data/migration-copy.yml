id: data/migration-copy
title: A migration drops its copy of people's data
severity: medium
cwe: [459, 212, 530]
opens: table.copied
fulfilled: {table.dropped: application}
same: TABLE
subject: table $TABLE
action: Drop $TABLE when the migration has used it.
risk: The copy has none of the original's protections, and what is erased there stays here.
examples:
  open:
    - files:
        migrations/8_emails.sql: |
          create table users_backup as select * from users;
          update users set email = lower(email);
  closed:
    - files:
        migrations/8_emails.sql: |
          create table users_backup as select * from users;
          update users set email = lower(email);
          drop table users_backup;
