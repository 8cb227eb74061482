id: data/csv-formula
title: An export does not turn users' text into formulas
severity: medium
cwe: [1236, 74, 116]
opens: csv.written
if: {text.free: function}
sure: {csv.served: callers}
unless: {csv.library-escapes: file}
fulfilled: {formula.neutralised: function}
facts:
  csv.library-escapes:
    - imports: 'defusedcsv.*'
labels: {text.free: Free text comes in at, csv.served: It is served at}
subject: CSV export in $FUNCTION
action: Put an apostrophe before any cell that starts with =, +, -, @, a tab or a carriage return.
risk: Text that one user typed runs as a formula in another's spreadsheet.
examples:
  open:
    - files:
        export.py: |
          def export(request):
              response = HttpResponse(content_type="text/csv")
              rows = csv.writer(response)
              for contact in Contact.objects.all():
                  rows.writerow([contact.id, contact.name])
              return response
  closed:
    - files:
        export.py: |
          def cell(text):
              return "'" + text if text.startswith(("=", "+", "-", "@")) else text

          def export(request):
              response = HttpResponse(content_type="text/csv")
              rows = csv.writer(response)
              for contact in Contact.objects.all():
                  rows.writerow([contact.id, cell(contact.name)])
              return response
