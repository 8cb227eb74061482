id: access/unbounded-read
title: What another party sends is read only up to a limit
severity: medium
cwe: [770, 400, 409]
opens: stream.drained
unless: {stream.capped: request}
per: file
defers_to: [access/upload-limit, access/decompression-limit]
facts:
  # Go's server and Node's streams set no limit of their own, and no library sets one for an archive's entries.
  stream.drained:
    - {call: '(io|ioutil)\.ReadAll', where: {ARGS: '^\((r|req|c\.Request(\(\))?)\.Body\)'}, if: {handler: body}}
    - {call: '(io|ioutil)\.ReadAll', where: {ARGS: '^\(res\w*\.Body\)'}, where_not: {CONDITION: 'status'}, if: {stream.capped: file}}
    - {call: 'NewDecoder', where: {ARGS: '^\((r|req)\.Body\)'}, if: {body.capped: peers}}
    - {call: '(req|request)\.on', where: {ARGS: '^\(.data.(?s:.*)(\+=|push\()'}, where_not: {ARGS: 'length|size|bytes'}}
    - {call: '(get_input_stream|zis)\.read|\w*(zip|zis|entry)\w*\.readAllBytes', where: {ARGS: '^(\(\))?$'}}
    - {call: '(zf|zip\w*|archive)\.read', where: {PLACE: 'upload|import|restore'}, keywords: [ZipFile]}
  body.capped:
    - {call: 'NewDecoder', if: {stream.capped: body}}
  stream.capped:
    - call: 'MaxBytes(Reader|Handler)|LimitReader|CopyN|RequestSize\w*'
    - {call: 'MaxBytes(Reader|Handler)|RequestSize\w*', everywhere: true, keywords: [MaxBytes, RequestSize], where: {PLACE: 'middleware|limit|main|server|router'}}
    - uses: '\w*(max|limit)_?\w*(body|size|bytes)\w*|body_?limit\w*|file_size'
subject: unlimited read in $FUNCTION
action: Stop reading at a size limit.
risk: One large body or archive can exhaust the server's memory.
examples:
  open:
    - files:
        ingest.go: |
          package web

          func ingest(w http.ResponseWriter, r *http.Request) {
          	body, _ := io.ReadAll(r.Body)
          	enqueue(body)
          }
  closed:
    - files:
        ingest.go: |
          package web

          func ingest(w http.ResponseWriter, r *http.Request) {
          	r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
          	body, _ := io.ReadAll(r.Body)
          	enqueue(body)
          }
