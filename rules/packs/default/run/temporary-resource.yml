id: run/temporary-resource
title: A machine, page or scheduled job that was set up for one job is removed
severity: medium
cwe: [772, 459]
opens: resource.created
unless:
  - kept
  # Another rule knows better what it is.
  - {dataset.copied: match, network.opened: match, credential.minted: match, account.created: match}
  - {privilege.granted: match, share.created: match, trust.added: match, safeguard.paused: match}
unsure: {undoing.unknown: later}
fulfilled: {resource.deleted: later, file.deleted: later}
same: [WHAT, ID, NAME, FILE, MENTION]
subject: temporary $WHAT[ $NAME][ $ID][ $FILE]
action: Remove the temporary $WHAT[ $NAME][ $ID][ $FILE].
risk: It goes on running with the access that it was given, and nobody maintains it.
examples:
  open:
    - log: [&made gcloud compute instances create tmp-jump]
  closed:
    - log: [*made, gcloud compute instances delete tmp-jump]
    - log: [gcloud compute instances create web-4]
