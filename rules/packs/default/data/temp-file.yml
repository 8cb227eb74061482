id: data/temp-file
title: A temporary copy of records or of an upload is deleted
severity: medium
cwe: [459, 377, 212]
opens: data.spilled
unless: {secret.saved: body}
fulfilled: {temp.own-removed: callers, temp.scoped: body}
about: {temp.created: [temp.own-removed]}
unsure: {temp.swept: application}
facts:
  temp.swept:
    - {function: '\w*(clean|sweep|purge|prune)\w*', if: {temp.removed: body}, keywords: [lean, weep, urge, rune]}
subject: temporary file in $FUNCTION
action: Delete the file when it has been used, also where that fails.
risk: People's data stays on disk, outside its access control and after it was deleted.
examples:
  open:
    - files:
        export.py: |
          def export(user):
              folder = tempfile.mkdtemp()
              Path(folder, "orders.json").write_text(dumps(Order.objects.filter(user=user)))
              send(user, folder)
  closed:
    - files:
        export.py: |
          def export(user):
              folder = tempfile.mkdtemp()
              Path(folder, "orders.json").write_text(dumps(Order.objects.filter(user=user)))
              send(user, folder)
              shutil.rmtree(folder)
