id: access/archive-extraction
title: An archive is unpacked inside its folder
severity: medium
cwe: [22, 23]
opens: archive.extracted
fulfilled: {archive.checked: guards}
unsure: {archive.trusted: match}
subject: archive unpacked in $FUNCTION
action: Refuse entries whose path, or whose link, leads out of the destination.
risk: An entry named `../…` overwrites files elsewhere on the server.
examples:
  open:
    - files:
        imports.py: |
          @bp.post("/import")
          def restore():
              with tarfile.open(fileobj=request.files["backup"]) as archive:
                  archive.extractall(WORK)
  closed:
    - files:
        imports.py: |
          @bp.post("/import")
          def restore():
              with tarfile.open(fileobj=request.files["backup"]) as archive:
                  archive.extractall(WORK, filter="data")
