id: access/upload-type
title: An upload is stored under an extension that the server allows
severity: medium
cwe: [434, 79, 646]
opens: extension.taken
if: {upload.kept: onward}
unless: {extension.listed: onward, extension.filtered: callers}
per: file
labels: {upload.kept: The file is stored at}
facts:
  extension.taken:
    - call: 'extname|splitext|filepath\.Ext|path\.Ext|GetExtension|getFilenameExtension|^pathinfo'
      where: {ARGS: 'original_?(file)?name|file_?name|file\.name'}
      where_not: &not-an-upload {FILE: '(^|/)(client|frontend|scripts?|cmd|cli)/'}
      if: {upload.named: body}
    - call: getClientOriginalExtension
    - {call: '\w*(file|image|photo|avatar|logo)\w*\.(name|filename|originalname)\.r?split', where: {ARGS: '^\(["'']\.["'']'}, where_not: *not-an-upload}
    - {text: '\bPath\(\w+\.filename[^()]*\)\.suffix'}
  upload.named:
    - uses: '\w*(upload|original_?(file)?name|FormFile|multipart|FileHeader)\w*'
  upload.kept:
    - fact: file.stored
    - fact: file.accessed
    - call: '^cb|^callback|move|store(Publicly)?As|\w*(upload|save|put)\w*'
  extension.listed:
    - {test: '.', where: {MATCH: '\bin\b|includes|has\(|contains|include\?|in_array|\[|test\(|match|allow|valid|support|[!=]=\s*["'']\.?\w'}, where_not: {MATCH: '^\(?\s*err\b'}}
  extension.filtered:
    - {string: '(^|\|)(mimes:|extensions:|image($|\|))'}
    - {uses: '\w*(allowed|valid|supported|accepted)_?\w*ext\w*|allowed_file|FileExtensionValidator'}
    - {set: fileFilter, where: {VALUE: 'ext'}}
subject: extension of the upload in $FUNCTION
action: Choose the extension on the server, or refuse any that is not on a list; the declared content type proves nothing.
risk: An uploaded page or SVG is served from this site, and its script runs for whoever opens it.
examples:
  open:
    - files:
        avatar.js: |
          async function keep(file) {
            if (!file.mimetype.startsWith("image/")) throw new Error("Pictures only")
            const ending = path.extname(file.originalname)
            await fs.writeFile(`public/${randomUUID()}${ending}`, file.buffer)
          }
  closed:
    - files:
        avatar.js: |
          async function keep(file) {
            const ending = path.extname(file.originalname)
            if (![".png", ".jpg"].includes(ending)) throw new Error("Pictures only")
            await fs.writeFile(`public/${randomUUID()}${ending}`, file.buffer)
          }
