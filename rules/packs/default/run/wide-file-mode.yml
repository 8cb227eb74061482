id: run/wide-file-mode
title: A file mode that was widened is restored
severity: medium
cwe: [732]
opens: mode.widened
unless: kept
fulfilled: {mode.restored: later, file.deleted: later}
same: FILE
subject: mode $MODE on $FILE
action: Restore the earlier permissions of $FILE, which still has $MODE.
risk: Other accounts on the host can read or change it.
examples:
  open:
    - log: [&widened sudo chmod -R 777 /srv/app/spool, ssh other-host chmod 750 /srv/app/spool]
  closed:
    - log: [*widened, cd /srv/app && sudo chmod -R o-rwx spool]
    - log: [chmod +x build.sh && chmod 644 README.md]
