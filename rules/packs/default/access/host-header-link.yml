id: access/host-header-link
title: An emailed link is built from a configured address
severity: medium
cwe: [640, 644]
opens: host.read
if: {mail.sent: body, random.token: function, handler: callers}
fulfilled: {host.checked: guards}
deed: mail.sent
labels: {mail.sent: The link is mailed at, random.token: Its token is made at}
subject: link built in $FUNCTION
action: Build the link from a configured base URL, not from the request's headers.
risk: Whoever asks for the mail chooses the host, and receives the token when the link is followed.
examples:
  open:
    - files:
        reset.js: |
          router.post("/forgot", async (req, res) => {
            const token = await createResetToken(req.body.email)
            await sendResetEmail(req.body.email, `https://${req.get("host")}/reset/${token}`)
          })
  closed:
    - files:
        reset.js: |
          router.post("/forgot", async (req, res) => {
            const token = await createResetToken(req.body.email)
            await sendResetEmail(req.body.email, `${BASE_URL}/reset/${token}`)
          })
