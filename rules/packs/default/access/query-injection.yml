id: access/query-injection
title: What a request sends reaches a query only as a parameter
severity: high
cwe: [89, 943]
opens: query.sent
if: {request.input: value, handler: callers}
fulfilled: {input.listed: guards, input.numeric: value}
about: {request.input: [input.listed, input.numeric]}
unsure: {input.escaped: value, caller.administers: guards}
subject: query built in $FUNCTION
action: Pass the value as a bound parameter, and pick a column's name from a fixed list.
risk: A caller can rewrite the query, and read or change any row.
examples:
  open:
    - files:
        search.py: |
          @bp.get("/search")
          def search():
              term = request.args["q"]
              return db.execute(f"SELECT * FROM items WHERE name = '{term}'").fetchall()
    - files:
        search.go: |
          package web

          func search(w http.ResponseWriter, r *http.Request) {
              order := r.FormValue("order")
              db.Query("SELECT * FROM items ORDER BY " + order)
          }
  closed:
    - files:
        search.py: |
          @bp.get("/search")
          def search():
              term = request.args["q"]
              return db.execute("SELECT * FROM items WHERE name = ?", (term,)).fetchall()
    - files:
        search.go: |
          package web

          func search(w http.ResponseWriter, r *http.Request) {
              order := r.FormValue("order")
              if !slices.Contains(columns, order) {
                  return
              }
              db.Query("SELECT * FROM items ORDER BY " + order)
          }
