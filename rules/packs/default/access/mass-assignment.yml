id: access/mass-assignment
title: A request sets only the fields that are meant for it
severity: medium
cwe: [915, 20]
opens: record.filled
if: {request.body: whole, handler: callers}
unless: {body.parsed: value}
fulfilled: {fields.chosen: guards}
unsure: {role.required: guards}
labels: {request.body: The whole body comes from}
facts:
  body.parsed:
    - {call: '(safe)?parse(Async)?|model_validate\w*|parse_obj|\w+(Form|Serializer)', where_not: {NAME: '^JSON\.'}}
subject: fields set in $FUNCTION
action: Copy only the fields that the caller may set, by name or through a schema.
risk: A caller can set any column, such as a role, an owner or a price.
examples:
  open:
    - files:
        profile.js: |
          router.patch("/profile", async (req, res) => {
            const changes = req.body
            await prisma.user.update({ where: { id: req.user.id }, data: { ...changes, updatedAt: new Date() } })
          })
    - files:
        profile.py: |
          @bp.patch("/profile")
          def update():
              for field, value in request.get_json().items():
                  setattr(current_user, field, value)
  closed:
    - files:
        profile.js: |
          router.patch("/profile", async (req, res) => {
            const { name, bio } = req.body
            await prisma.user.update({ where: { id: req.user.id }, data: { name, bio } })
          })
    - files:
        profile.py: |
          @bp.patch("/profile")
          def update():
              for field, value in request.get_json().items():
                  if field not in EDITABLE:
                      abort(400)
                  setattr(current_user, field, value)
