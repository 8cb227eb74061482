# Exports, deletions and switched-off checks, in any language.
facts:
  csv.written:
    - call: 'csv\.(writer|DictWriter|NewWriter)|to_csv|Papa\.unparse|json2csv\w*|createObjectCsv\w+|csv[_-]?stringify\S*stringify|fast-?csv\.(format|write\w*)|gocsv\.Marshal\w*'
    - {call: '(.*\.)?join', where: {ARGS: '^\(["'']\\(r\\)?n["'']\)$', PLACE: 'csv|export'}, if: {csv.joined: function}}

  csv.joined:
    - {call: '(.*\.)?join', where: {ARGS: '^\(["''][,;]["'']\)$'}, if: {csv.named: file}}

  csv.named:
    - name: '\w*csv\w*'
    - string: csv

  csv.served:
    - string: 'text/csv|attachment;.*\.csv'
    - {call: 'attachment|send_file', where: {ARGS: '\.csv'}}
    - {function: '\w*export\w*csv\w*|\w*csv\w*export\w*', where_not: {FILE: 'scripts?/|cmd/|cli\b|tools/|commands/'}}
    - {fact: handler, where: {PLACE: 'csv|export|download'}}

  text.free:
    - name: '\w*(name|title|description|notes?|comment|message|memo|payee|subject|address|company|body|label|reason)'
      where_not: {MATCH: 'file_?names?|field_?names?|^__|header|table|class'}
    - string: '^(?-i:[a-z_]*(name|title|description|notes?|comment|message))$'

  formula.neutralised:
    - {call: '\w*(formula|defuse|neutrali[sz]|safe_?cell|csv_?safe|safe_?csv|saniti[sz]e_?(csv|cell|for_?(csv|spreadsheet)))\w*', guess: true}
    - {set: 'escape_?formula[es]', where: {VALUE: 'true'}}
    - text: '[\["''][=+@\\-]{4,}[\\tr]*[\]"'']|["'']=["'']\s*,\s*["''][+@-]["'']'
    - string: '^.?[=+@-]{4}'
    - text: '\^(\\s\*)?\[[^\]\n]{0,12}(=[^\]\n]{0,8}@|@[^\]\n]{0,8}=)[^\]\n]{0,12}\]'
    - string: '^.?\^(\\s\*)?\[[^\]]*=[^\]]*@'

  record.deleted:
    - call: '\w*(attachment|document|photo|image|upload|file|avatar|video|recording|receipt|resume|scan|asset)s?(\.objects.*|\.query.*)?\.(delete|destroy|deleteOne|findByIdAndDelete)'
      where_not: {RECEIVER: '(?-i:^Files?$)|\.(file|image)$|storage|bucket|router|blob|cache|^@', NAME: '^@'}
    - {call: 'session\.delete|db\.delete', where: {ARGS: '^\(&?\w*(attachment|doc|photo|image|upload|avatar|video|recording|receipt|resume|scan|asset)'}}
    - string: '^\W*delete\s+from\s+\w*(attachment|document|photo|image|upload|file|avatar|video|recording|receipt|resume|scan|asset)s\b'
    - {fact: row.deleted, where: {MODEL: '^(current_)?(user|account)$'}, if: {avatar.stored: application}}
    - {fact: row.deleted, where: {MODEL: '(attachment|doc|document|photo|image|upload|avatar|video|recording|receipt|resume|scan|asset)$'}}
    - {fact: row.deleted, if: {model.has-file: application}, same: MODEL}
    - {fact: view.deletes, where: {NAME: '^(?P<MODEL>\w+?)s?(Delete|Detail|Destroy)?(View|API)'}, if: {model.has-file: application}, same: MODEL}

  # A record that is written together with a file, or that has a field for one.
  model.has-file:
    - {fact: row.saved, if: {file.stored: function}, keywords: [pload, utObject, ut_object, riteFile, tore, .save(]}
    - {fact: file.field, where: {FUNCTION: '^(?P<MODEL>\w+?)s?$'}, keywords: &fields [FileField, ImageField]}
    - {fact: file.field, where: {FUNCTION: '(?-i)(?P<MODEL>[A-Z][a-z]+?)s?$'}, keywords: *fields}

  row.saved:
    - {call: '(?P<MODEL>\w+?)s?(_?repo\w*)?(\.objects|\(\))?\.(a?create|insert\w*|add|save|update)!?', where_not: {RECEIVER: '(^|\.)(db|session|os|file|f)$', NAME: '^@'}}
    - {call: '(db|tx|session)\.(insert|add|create|update)|from|table|^(db|knex)', where: {ARGS: '^\([&"'']?(models\.)?(?P<MODEL>\w+?)s?\b'}, if: {data.written: body}}
    - string: '^\W*(insert\s+into|update)\s+(?P<MODEL>\w+?)s?\b'

  avatar.stored:
    - {fact: file.stored, where: {MATCH: avatar}, keywords: [avatar, Avatar]}

  # MODEL is in the singular, so that a variable, a table and an index of one kind of record agree.
  row.deleted:
    - call: '(?P<MODEL>\w+?)s?(_?repo\w*)?(\.(objects|query|where\w*\(\)|find\w*\(\))(\..*)?|\(\))?\.(delete(One|Many|ById|_all)?|(force|soft)Delete|destroy!?|Remove|find(One|ById)AndDelete)'
      where_not: {RECEIVER: '(^|\.)(db|tx|em|session|app|api|r|es|os|fs|Files?|Directory|Route|classList)$|router|storage|bucket|cache|cookie|index|search|client|redis|blob|disk|\.(file|image)$|from\(\)|^(db|knex)\(', NAME: '^@', ARGS: '^\(\s*["''`]/'}
    - {call: '(db|tx|session|em|\w*manager|\w*context)(\.\w+\(\))*\.(delete|remove)', where: {ARGS: '^\([&$]?(models?\.)?(?P<MODEL>\w+?)s?(\{\})?[,)]'}}
    - {call: '(from|table|^db|^knex)\(\)\.(\w+\(\)\.)*(delete|del)', where: {MATCH: '\(["''](?P<MODEL>\w+?)s?["'']\)'}, where_not: {NAME: storage}}
    - {call: 'Delete(?P<MODEL>\w+?)(ByID)?', where: {RECEIVER: '(q|queries|store|repo)$'}, paths: ["*.go"], guess: true}
    - string: '^\W*delete\s+from\s+(?P<MODEL>\w+?)s?\b'

  index.written:
    - call: 'index|add_?Documents|update_?Documents|save_?Objects?|upsert|documents\S*\.create'
      where: {MATCH: '(index(_?name)?|collections?(_name)?)(\(\s*(\{\s*)?(index\s*[=:]\s*)?|\s*[=:]\s*)["''](?P<MODEL>\w+?)s?["'']'}
      where_not: {METHOD: '^index$'}
      keywords: [ndex, ollection]
    - {call: '\w+\.index', where: {ARGS: '\bindex\s*[=:]\s*["''](?P<MODEL>\w+?)s?["'']'}, keywords: [.index(]}
    - {call: '(?P<MODEL>\w+?)s?_?index\.(add_?Documents|save_?Objects?|upsert|add)', keywords: [ndex]}
    - {fact: row.saved, if: {index.called: function}, keywords: [ndex, ocuments, psert, aveObject]}
    - {function: '(re)?index_?(?P<MODEL>\w+?)s?', if: {index.called: body}, keywords: [index, Index]}

  index.called:
    - {call: '\w+\.index', where: {ARGS: '\bindex\s*[:=]|^\(ctx|^\(\w+ ->'}}
    - call: 'add_?Documents|save_?Objects?|\w*(index|vector|qdrant|pinecone|collection)\w*\.(upsert|add)'

  index.erased:
    - call: '(es|\S*(index|search|elastic|meili|algolia|typesense|vector|qdrant|pinecone|collection)\S*)\.(delete|remove)\w*|delete_?(Documents?|Objects?|by_?query)'
    - {call: '\w+\.delete', where: {ARGS: '\bindex\s*[:=]'}}
    - {call: '\w*((un|de|re)_?index|from_?(search|index)|(sync|update|delete|remove)_?\w*(search|index)|purge|clean_?up)\w*(\.delay)?', guess: true}
    - {call: '\w*(queue|events?|emitter|bus|outbox)\.(add|emit|publish|enqueue)\w*', guess: true}
    - {name: 'post_delete|pre_delete|after_delete|afterDestroy|AfterRemove', everywhere: true, keywords: [_delete, afterDestroy, AfterRemove], guess: true}

  file.stored:
    - call: 'put_?object\w*|upload_?file(obj)?|upload_from_\w+|writeFile(Sync)?|write_bytes|os\.(Create|WriteFile)|SaveUploadedFile|diskStorage|(storage|bucket)\S*\.(upload|put|save)|(file|upload|photo|image)\w*\.save'

  object.stored:
    - {call: 'Put_?Object\w*|upload_fileobj|\w*(storage|bucket)\S*\.upload', keywords: [PutObject, putObject, put_object, upload_fileobj, .upload(]}
    - {fact: file.stored, if: {data.written: body}, keywords: ["->store", UploadAsync, transferTo, writeFile, SaveUploadedFile, upload_from]}

  file.erased:
    - call: 'unlink\w*|os\.remove(All)?|rmtree|rm(Sync)?|(delete|remove)_?(object|blob)s?(Command)?|\w*(storage|bucket|blob|s3)\S*\.(delete|remove)|\w+\.(file|image)\.delete|uploader\.destroy|delete_?Files|bucket\S*\.(file|object)\(\)\.delete'
    - {call: '\w+\.\w+\.delete', where: {ARGS: 'save\s*=|^\((False)?\)$'}, where_not: {RECEIVER: 'objects|query'}, paths: ["*.py"], guess: true}
    - {call: '\w*(delete|remove)_?(object|file|blob)s?\w*|\w*(storage|store)\S*\.(delete|remove)\w*|\w*(purge|clean_?up)\w*', guess: true}
    - {call: '\w*(queue|events?|emitter|bus|outbox)\.(add|emit|publish|enqueue)\w*|perform_later|dispatch|\w+\.delay', guess: true}

  # The model's own hook, wherever it is written.
  deletion.hooked:
    - {name: 'post_delete|pre_delete|after_delete|afterDestroy|AfterRemove|PostRemove|PreRemove|after_destroy\w*|before_destroy|has_(one|many)_attached|mount_uploader|InteractsWithMedia|deleting', keywords: [_delete, Destroy, _destroy, Remove, _attached, mount_uploader, WithMedia, deleting], guess: true}
    - {string: '^django_cleanup', keywords: [django_cleanup], guess: true}
    - {call: 'static\.deleted|pre', where: {MATCH: 'delete|remove'}, if: {file.erased: function}, keywords: ["::deleted", .pre(], guess: true}

  certificate.unchecked:
    - {set: 'verify|verify_ssl|check_hostname|rejectUnauthorized', where: {VALUE: '^false$'}, unless: {certificate.optional: body, jwt.unverified: around}}
    - {set: 'InsecureSkipVerify', where: {VALUE: '^true$'}, unless: {certificate.optional: body}}
    - {set: 'NODE_TLS_REJECT_UNAUTHORIZED', where: {VALUE: '0'}, unless: {certificate.optional: body}}
    - {call: '_create_unverified_context', unless: {certificate.optional: body}}
    - {set: 'verify_mode|cert_reqs', where: {VALUE: CERT_NONE}, unless: {certificate.optional: body}}
    - {call: set_missing_host_key_policy, where: {ARGS: AutoAdd}, unless: {certificate.optional: body}}
    - {call: 'ssh\.InsecureIgnoreHostKey', unless: {certificate.optional: body}}

  # An operator's own choice, or another way of checking.
  certificate.optional:
    - test: 'insecure|skip|verify|self_?signed|ssl|tls|debug|dev|local|test'
    - set: 'VerifyPeerCertificate|VerifyConnection'

  bypass.added:
    - test: '(bypass|skip|disable|no)_?-?(auth\w*|login|mfa|2fa|otp)|x-(debug|test|dev|bypass)\b'
      where_not: {THEN: 'raise|throw|abort|40[13]', FILE: 'client|components?/|hooks/'}
      if: {request.input: match}
    - test: '\b(otp|code|pin|token|password)\w*\s*===?\s*["''](0{4,}|1234\d*|1{4,}|9{4,}|test|letmein|master\w*|admin\d*)["'']'
      where_not: {THEN: 'raise|throw|abort|err'}
    - test: '\b(query|args|headers?|GET|cookies)\b.*==\s*["''](1|true|yes|on)["'']'
      where:
        PLACE: 'auth|current_?user|require_?(user|login|admin)|login_required'
        THEN: 'return (next\(\)|true)|\.user\s*=[^=]|return .*user|next\.ServeHTTP'
      where_not: {THEN: 'raise|throw|abort|40[13]|verif|token|session|key|sign'}
      if: {request.input: match}

  bypass.confined:
    - {test: &development 'debug|node_env|environment|\benv\b|\bis_?(dev|test|prod)|development|production|testing', where: {MATCH: '&&|\band\b'}, where_not: {MATCH: '^[^&]*x-debug[^&]*$'}}
    - {fact: bypass.added, where: {CONDITION: *development}}

  environment.tested:
    - {test: *development, where_not: {MATCH: '^[^&]*x-debug[^&]*$'}}

  debug.on:
    - {call: '\w*app\.run', where: {ARGS: '(?s)debug\s*=\s*True.*0\.0\.0\.0|0\.0\.0\.0.*debug\s*=\s*True'}}
    - {set: '^DEBUG|consider_all_requests_local', where: {VALUE: '^true$', FILE: 'prod'}}
    - {call: 'UseDeveloperExceptionPage|DebuggedApplication', where_not: {CONDITION: '.'}}
    - {call: 'pprof\.(Register|New)|middleware\.Profiler', where_not: {CONDITION: '.', ARGS: 'admin|internal|auth'}, unless: {auth.checked: body}}
    - {imports: 'net/http/pprof', if: {default.served: file}}
    - {call: '^mount', where: {ARGS: 'Sidekiq::Web|PgHero|GoodJob|Blazer|Flipper::UI|Resque|LetterOpener'}, where_not: {CONDITION: '.', MATCH: 'constraints'}, unless: {console.enclosed: around, console.guarded: application}}

  default.served:
    - {call: 'http\.ListenAndServe(TLS)?', where: {ARGS: '^\("(0\.0\.0\.0)?:\d+",.*nil\)$'}}

  console.enclosed:
    - call: '^(authenticated?|constraints)'

  console.guarded:
    - {set: 'base_controller_class|before_action', keywords: [base_controller, Blazer]}
    - {uses: 'Rack\.Auth\.Basic', keywords: ["Rack::Auth"]}
