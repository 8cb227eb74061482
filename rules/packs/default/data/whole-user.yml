id: data/whole-user
title: A response holds only the public fields of the people in it
severity: medium
cwe: [200, 213, 359]
opens: user.joined
if: {user.has-secret: application, record.answered: callers}
unless: {user.hides-secret: application, fields.picked: later}
per: file
labels: {user.has-secret: The record holds a secret at, record.answered: It is sent at}
facts:
  user.joined:
    - {set: '(author|user|owner|sender|creator|seller|reviewer)s?', where: {VALUE: '^true$'}, where_not: &own {PLACE: 'auth\b|session|login|guard|middleware|hook|mail|job|cron|\.[jt]sx '}, if: {records.included: around}}
    - {set: include, where: {VALUE: '\bUser\b|:(user|author|owner)\b'}, where_not: {VALUE: 'attributes|only', PLACE: 'auth\b|session|login|guard|middleware|hook|mail|job|cron'}}
    - {call: 'populate|Preload', where: {ARGS: '^\(["''](author|user|owner|sender|creator|seller)["'']\)$'}, where_not: *own}
  records.included:
    - set: include
  user.has-secret:
    - {set: 'password_?(hash|digest)|hashed_?password', keywords: [asswordHash, assword_hash, assword_digest, ashedPassword]}
    - {call: '^has_secure_password', keywords: [has_secure_password]}
    - {string: '^json:"(password\w*|api_?key|token)[,"]', where: {FUNCTION: '^(User|Account|Author|Member)$'}, keywords: ['json:"']}
  user.hides-secret:
    - {set: 'omit|defaultScope|toJSON', keywords: [omit, defaultScope, toJSON]}
    - {function: 'toJSON|as_json|serializable_hash|MarshalJSON', keywords: [toJSON, as_json, serializable_hash, MarshalJSON]}
    - {set: select, where: {VALUE: '^false$'}, keywords: ["select: false"]}
  record.answered:
    - {fact: record.sent, where_not: {ARGS: '\.map\(|\.(author|user|owner)\.|seriali|present|dto'}}
    - {fact: user.joined, if: {record.returned: body}, unless: {record.sent: callers, fields.picked: callers}}
  record.returned:
    - {function: '\w+', where: {VALUE: '^(\{\s*return (await )?)?[\w.]+\.find\w*\('}}
  fields.picked:
    - uses: '\w+\.(author|user|owner|sender|creator|seller|reviewer)\.\w+'
    - call: 'map|\w*(seriali[sz]e|present|dto|public|pick|omit)\w*'
subject: whole user loaded in $FUNCTION
action: Select only the fields that the response needs, such as the name and the avatar.
risk: Whoever may read this gets other people's email addresses and password hashes.
examples:
  open:
    - files:
        posts.js: |
          export const signUp = (email, passwordHash) => db.user.create({ data: { email, passwordHash } })

          router.get("/posts", async (req, res) => {
            res.json(await db.post.findMany({ include: { author: true } }))
          })
  closed:
    - files:
        posts.js: |
          export const signUp = (email, passwordHash) => db.user.create({ data: { email, passwordHash } })

          router.get("/posts", async (req, res) => {
            res.json(await db.post.findMany({ include: { author: { select: { name: true } } } }))
          })
