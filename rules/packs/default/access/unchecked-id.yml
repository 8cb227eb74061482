id: access/unchecked-id
title: An id from a request is checked against the caller, as its neighbours check theirs
severity: medium
cwe: [639, 862, 863]
opens: id.unchecked
if: {check.expected: match}
unsure: {handler.for-staff: body, handler.restricted: function}
per: file
defers_to: [access/object-ownership, access/route-auth, access/action-auth]
labels: {check.expected: A check is expected because of}
subject: $VALUE in $FUNCTION
action: Check that the record with this id is the caller's, or belongs to the parent that was checked.
risk: A signed-in person can read, change or attach someone else's record by sending its id.
examples:
  open:
    - before: &tools
        tools.js: |
          server.tool("read_board", schema, async (args, user) => {
            return db.board.findFirst({ where: { id: args.id, ownerId: user.id } })
          })

          server.tool("drop_board", schema, async (args, user) => {
            return db.board.deleteMany({ where: { id: args.id, ownerId: user.id } })
          })
      files:
        tools.js: |
          server.tool("read_board", schema, async (args, user) => {
            return db.board.findFirst({ where: { id: args.id, ownerId: user.id } })
          })

          server.tool("drop_board", schema, async (args, user) => {
            return db.board.deleteMany({ where: { id: args.id, ownerId: user.id } })
          })

          server.tool("finish_card", schema, async (args, user) => {
            return db.card.update({ where: { id: args.id }, data: { finishedBy: user.id } })
          })
  closed:
    - before: *tools
      files:
        tools.js: |
          server.tool("read_board", schema, async (args, user) => {
            return db.board.findFirst({ where: { id: args.id, ownerId: user.id } })
          })

          server.tool("drop_board", schema, async (args, user) => {
            return db.board.deleteMany({ where: { id: args.id, ownerId: user.id } })
          })

          server.tool("finish_card", schema, async (args, user) => {
            const card = await db.card.findUnique({ where: { id: args.id } })
            if (card.board.ownerId !== user.id) throw new Error("Not yours")
            return db.card.update({ where: { id: args.id }, data: { finishedBy: user.id } })
          })
