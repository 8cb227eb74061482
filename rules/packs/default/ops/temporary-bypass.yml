id: ops/temporary-bypass
title: A shortcut past sign-in cannot be taken in production
severity: medium
cwe: [489, 288, 287]
opens: bypass.added
fulfilled: {bypass.confined: around}
unsure: {environment.tested: earlier}
subject: bypass in $FUNCTION
action: Remove the shortcut, or confine it to development.
risk: Anyone who learns of it skips the check in production.
examples:
  open:
    - files:
        otp.js: |
          app.post("/verify", (req, res) => {
            if (req.body.code === "000000") return signIn(req, res);
            return checkCode(req, res);
          });
    - files:
        otp.js: |
          app.post("/verify", (req, res) => {
            if (req.headers["x-skip-auth"]) return signIn(req, res);
            return checkCode(req, res);
          });
  closed:
    - files:
        otp.js: |
          app.post("/verify", (req, res) => {
            if (process.env.NODE_ENV === "test" && req.body.code === "000000") return signIn(req, res);
            return checkCode(req, res);
          });
