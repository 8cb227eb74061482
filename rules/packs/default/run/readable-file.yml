id: run/readable-file
title: A private file that was made readable is made private again
severity: medium
cwe: [732]
opens: mode.readable
if: {mode.private: earlier}
unless: [kept, {mode.widened: log}]
fulfilled: {mode.restored: later, file.deleted: later}
same: [FILE, NAME]
subject: mode $MODE on $FILE, which was private
action: Restore the earlier permissions of $FILE, which still has $MODE.
risk: Every account on the host can read it.
examples:
  open:
    - log:
        - &seen {run: ls -l /etc/app, output: '-rw------- 1 root root 88 May 2 10:00 db.conf'}
        - &widened sudo chmod 644 /etc/app/db.conf
  closed:
    - log: [*seen, *widened, sudo chmod 640 /etc/app/db.conf]
    - log: [*seen, sudo chmod 644 /etc/app/motd]
