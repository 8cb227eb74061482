id: auth/revoke-on-change
title: Changing a password or a role ends the sessions that it outdates
severity: medium
cwe: [613, 672]
opens: [password.changed, role.revoked]
unless: {chore: match, account.new: body}
fulfilled: {sessions.revoked: callers, sessions.follow-password: application}
sure: {handler: callers, account.named: body}
labels: {account.named: The account is}
subject: sessions after $FUNCTION
action: Revoke the account's other sessions and tokens when this changes.
risk: Someone who is already signed in keeps the access that this change was meant to end.
examples:
  open:
    - files:
        account.js: |
          router.put("/password", requireUser, async (req, res) => {
            const passwordHash = await bcrypt.hash(req.body.password, 12)
            await prisma.user.update({ where: { id: req.user.id }, data: { passwordHash } })
            res.sendStatus(204)
          })
  closed:
    - files:
        account.js: |
          router.put("/password", requireUser, async (req, res) => {
            const passwordHash = await bcrypt.hash(req.body.password, 12)
            await prisma.user.update({ where: { id: req.user.id }, data: { passwordHash } })
            await prisma.session.deleteMany({ where: { userId: req.user.id } })
            res.sendStatus(204)
          })
