id: access/stored-file
title: A link to a stored file is signed only for the file's owner
severity: medium
cwe: [639, 862, 863]
opens: file.offered
if: {request.input: value, handler: callers}
fulfilled: {key.confined: guards}
about: {request.input: [key.confined]}
unsure: {caller.administers: guards}
subject: signed link in $FUNCTION
action: Take the key from a record that is the caller's, or check that it lies in their folder.
risk: A caller can download anyone's file by sending its key.
examples:
  open:
    - files:
        files.js: |
          router.get("/files/url", requireUser, async (req, res) => {
            const key = req.query.key
            res.json(await getSignedUrl(s3, new GetObjectCommand({ Bucket, Key: key })))
          })
  closed:
    - files:
        files.js: |
          router.get("/files/url", requireUser, async (req, res) => {
            const key = req.query.key
            if (!key.startsWith(`${req.user.id}/`)) return res.sendStatus(404)
            res.json(await getSignedUrl(s3, new GetObjectCommand({ Bucket, Key: key })))
          })
