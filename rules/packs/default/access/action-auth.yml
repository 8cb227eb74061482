id: access/action-auth
title: A server action checks who is calling
severity: high
cwe: [306, 862]
opens: action.private
fulfilled: {auth.checked: guards}
doubts: {role.wanted: match}
proves: [306]
deed: deed.done
sure: {auth.used: application}
unsure: {action.only-creates: match, database.guarded: function}
labels: {auth.used: The application has sign-in at}
subject: server action $FUNCTION
action: Check the session inside this action.
risk: A server action is a public endpoint, whatever protects the page that shows its button.
examples:
  open:
    - files:
        app/posts/actions.ts: |
          "use server"

          export async function publish(id: string) {
            const user = await currentUser()
            if (!user) throw new Error("Sign in first")
            await db.post.update({ where: { id, authorId: user.id }, data: { live: true } })
          }

          export async function remove(id: string) {
            await db.post.delete({ where: { id } })
          }
  closed:
    - files:
        app/posts/actions.ts: |
          "use server"

          export async function publish(id: string) {
            const user = await currentUser()
            if (!user) throw new Error("Sign in first")
            await db.post.update({ where: { id, authorId: user.id }, data: { live: true } })
          }

          export async function remove(id: string) {
            const user = await currentUser()
            if (!user) throw new Error("Sign in first")
            await db.post.delete({ where: { id, authorId: user.id } })
          }
