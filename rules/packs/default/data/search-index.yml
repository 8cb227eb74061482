id: data/search-index
title: Deleting a record also takes it out of the search index
severity: medium
cwe: [459, 212, 404]
opens: row.deleted
if: {index.written: application}
unless: {chore: match}
fulfilled: {index.erased: request}
same: MODEL
labels: {index.written: It is indexed at}
subject: indexed $MODEL deleted in $FUNCTION
action: Delete the index's copy together with its record.
risk: What the user deleted stays in the index, and searches keep showing it.
examples:
  open:
    - files:
        notes.py: |
          def index_note(note):
              es.index(index="notes", id=note.id, document={"text": note.text})

          @app.delete("/notes/<int:number>")
          @login_required
          def remove(number):
              Note.query.filter_by(id=number, owner=current_user).delete()
  closed:
    - files:
        notes.py: |
          def index_note(note):
              es.index(index="notes", id=note.id, document={"text": note.text})

          @app.delete("/notes/<int:number>")
          @login_required
          def remove(number):
              Note.query.filter_by(id=number, owner=current_user).delete()
              es.delete(index="notes", id=number)
    - files:
        notes.py: |
          def index_note(note):
              es.index(index="notes", id=note.id, document={"text": note.text})

          @app.delete("/labels/<int:number>")
          @login_required
          def remove(number):
              Label.query.filter_by(id=number, owner=current_user).delete()
