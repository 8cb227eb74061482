id: access/self-given-role
title: A role is read from where its holder cannot write it
severity: medium
cwe: [807, 863, 269]
opens: role.self-given
facts:
  role.self-given:
    - {test: '\b(user_metadata|unsafeMetadata)\W{1,3}(get\W+)?(roles?|is_?admin|admin|permissions|plan)\b', where_not: &browser {FILE: '\.[jt]sx$'}}
    - {test: '\b(cookies|query|args|GET|headers?)(\(\))?\W{1,3}(get\W+)?(x-)?(user-?)?(role|is.?admin)\b["'')\]]*(\?\.value)?\s*[!=]==?\s*["''](admin|true|1)', where: {THEN: '40[13]|forbid|unauthori|denied|next\(\)'}, where_not: *browser}
subject: role read in $FUNCTION
action: Read the role from the server's own record of the user, such as `app_metadata`.
risk: Anyone can give themselves the role.
examples:
  open:
    - files:
        remove.ts: |
          export function mayRemove(user) {
            return user.user_metadata.role === "admin"
          }
  closed:
    - files:
        remove.ts: |
          export function mayRemove(user) {
            return user.app_metadata.role === "admin"
          }
