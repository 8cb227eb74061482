id: access/socket-room
title: A socket joins only the rooms that its user belongs in
severity: medium
cwe: [862, 639, 863]
opens: room.joined
if: {request.input: value}
unless: {data.touched: earlier, room.maybe-checked: earlier}
sure: {socket.signs-in: application}
labels: {socket.signs-in: Sockets are signed in at}
facts:
  room.joined:
    - {call: '(socket|client)\.join', capture: {VALUE: 1}, paths: ["*.js", "*.ts"]}
    - {call: 'Groups\.AddToGroupAsync', capture: {VALUE: 2}}
    - {call: '^(join_room|stream_from)|channel_layer\.group_add', capture: {VALUE: 1}}
  room.maybe-checked:
    - {fact: owner.maybe-checked, where_not: {NAME: '^@'}}
  socket.signs-in:
    - {uses: 'handshake\.(auth|headers)|(socket|client)\.(data\.)?user\w*', keywords: [socket, client]}
    - {fact: auth.checked, paths: ["*Hub.cs", "**/channels/"]}
    - {uses: 'current_user', keywords: [join_room]}
subject: room joined in $FUNCTION
action: Check that the user is a member before joining the room.
risk: A signed-in person can listen to anyone's messages by sending the room's id.
examples:
  open:
    - files:
        rooms.js: |
          io.on("connection", (socket) => {
            const me = socket.data.user
            socket.on("join", async (roomId) => {
              socket.join(roomId)
            })
          })
  closed:
    - files:
        rooms.js: |
          io.on("connection", (socket) => {
            const me = socket.data.user
            socket.on("join", async (roomId) => {
              if (!(await db.member.findFirst({ where: { roomId, userId: me.id } }))) return
              socket.join(roomId)
            })
          })
