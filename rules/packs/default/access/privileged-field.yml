id: access/privileged-field
title: People cannot set their own role
severity: medium
cwe: [915, 269, 266]
opens: [privilege.accepted, privilege.offered]
unless: {privilege.needed: guards}
facts:
  privilege.needed:
    - {fact: role.required, unless: {privilege.writable: match}}
  privilege.accepted:
    - {set: &privilege '(is_?)?(admin|staff|superuser)|roles?', where: &self-service {PLACE: '(\b|_)(me|profile|settings|sign_?-?up|register|registrations?)(\b|_)|(?-i:(Me|Profile|Register|Registrations?|Sign[Uu]p)([A-Z]|\b))'}, if: {request.input: value, data.written: body}, unless: {input.listed: body}}
    - {call: 'permit|expect|only|validate', where: {ARGS: '[:"''\[ ]((is_)?(admin|staff|superuser)|role(_ids?)?)\b', PLACE: '(\b|_)(me|profiles?|accounts?|users?|settings|sign_?up|regist\w+)(\b|_|Controller)'}, where_not: {PLACE: 'admin|staff|member|team', ARGS: '\bin:|Rule::|prohibited', CONDITION: '.'}, paths: ["*.rb", "*.php"]}
  privilege.offered:
    - {fact: handler.written, where: *self-service, if: {view.writes: match, privilege.writable: function}, unless: {privilege.accepted: body}}
  view.writes:
    - fact: data.written
    - fact: route.writes
    - extends: '\w*(Update|Create)\w*(View|Mixin)|ModelViewSet'
  privilege.writable:
    - {set: '^fields', where: {VALUE: '["''](is_(staff|superuser|admin)|role|groups)["'']'}, unless: {privilege.read-only: file}}
    - {name: *privilege, where: {FUNCTION: '^(\w*(update|create|edit|patch)\w*|(register|sign_?up|profile)\w*)(dto|request|input|schema|body)$|^(user|profile|me)(update|create|patch)$'}, if: {schema.field: file}, unless: {privilege.limited: body}}
  schema.field:
    - name: 'BaseModel|SQLModel|Schema|z|IsOptional|IsString|record|struct'
  privilege.limited:
    - name: 'Literal|enum|IsIn|omit|oneof'
  privilege.read-only:
    - {set: 'read_only_fields', where: {VALUE: 'is_(staff|superuser|admin)|role|groups|^fields$'}}
    - {set: 'is_(staff|superuser|admin)|role|groups', where: {VALUE: 'read_only|ReadOnly|MethodField'}}
subject: role accepted by $FUNCTION
action: Take the role out of the fields that a request may set, or make it read-only.
risk: Anyone can make themselves an administrator.
examples:
  open:
    - files:
        signup.js: |
          router.post("/signup", async (req, res) => {
            await db.user.create({ data: { email: req.body.email, role: req.body.role } })
          })
  closed:
    - files:
        signup.js: |
          router.post("/signup", async (req, res) => {
            await db.user.create({ data: { email: req.body.email, role: "member" } })
          })
