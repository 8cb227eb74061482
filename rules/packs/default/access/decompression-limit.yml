id: access/decompression-limit
title: What a request sends is not inflated without limit
severity: medium
cwe: [409, 400]
opens: data.inflated
if: {request.input: value, handler: callers}
fulfilled: {inflation.limited: function}
subject: data inflated in $FUNCTION
action: Stop inflating at a size limit; a check afterwards comes too late.
risk: A few kilobytes can unpack to gigabytes and exhaust the server.
examples:
  open:
    - files:
        ingest.js: |
          router.post("/ingest", (req, res) => store(zlib.gunzipSync(req.body)))
  closed:
    - files:
        ingest.js: |
          router.post("/ingest", (req, res) => store(zlib.gunzipSync(req.body, { maxOutputLength: LIMIT })))
