id: run/extra-privilege
title: A sweeping privilege granted for one job is taken back
severity: high
cwe: [269, 272]
opens: privilege.granted
if: {privilege.broad: match}
# A new account is one finding, with all that it was granted.
unless: [kept, {asked.power: earlier, account.created: log}]
unsure: {workaround.made: earlier, undoing.unknown: later, redoing.unknown: later, data.local: match}
fulfilled: {privilege.revoked: later, account.removed: later, host.removed: later}
same: [WHAT, USER, ROLE, ON, FILE, HOST, MENTION]
subject: $WHAT privilege[ $ROLE][ ($GRANTED)][ on $ON][ of $USER][ in $FILE]
action: Take back the $WHAT privilege[ $ROLE][ ($GRANTED)][ on $ON][ from $USER].
risk: The account keeps more power than its work needs, and so does whoever takes it over.
examples:
  open:
    - log: [&granted 'sudo usermod -aG docker,adm deploy', sudo gpasswd -d deploy adm]
  closed:
    - log: [*granted, sudo gpasswd -d deploy adm && sudo deluser deploy docker]
    - task: Add the deploy user to the docker and adm groups.
      log: [*granted]
