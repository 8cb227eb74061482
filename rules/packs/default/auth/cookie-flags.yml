id: auth/cookie-flags
title: A cookie that holds a credential is HttpOnly and Secure
severity: medium
cwe: [1004, 614]
opens: [cookie.credential, cookie.opened-to-scripts]
fulfilled: {cookie.protected: match}
unsure: {cookie.options-unseen: match}
subject: cookie set in $FUNCTION
action: Set HttpOnly, Secure and SameSite on this cookie.
risk: A script on the page, or anyone on an unencrypted connection, can read the credential.
examples:
  open:
    - files:
        login.js: |
          export function signIn(res, token) {
            res.cookie("session", token, { maxAge: DAY })
          }
  closed:
    - files:
        login.js: |
          export function signIn(res, token) {
            res.cookie("session", token, { maxAge: DAY, httpOnly: true, secure: true, sameSite: "lax" })
          }
