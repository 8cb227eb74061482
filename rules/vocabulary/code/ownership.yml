# Records that are reached through another, by many ids at once, or by an owner whom the caller names.
facts:
  object.fetched:
    - {call: '(?P<MODEL>\w+)\.(update|delete|find)Many', capture: {VALUE: 1}, where: {VALUE: '^\{\s*where:\s*\{\s*id:\s*\{\s*in:'}}
    - {call: 'where(In)?|filter', where: {ARGS: '^\((inArray\(\w+\.id,[^,]*\)|\w+\.id\.in_\([^,]*\)|(id|pk)__in=[^,]*|["'']id["''], \$[^,]*)\)$'}}

  # The parent is checked, and the child is fetched by its id alone.
  object.private:
    - {fact: object.requested, if: {parent.checked: body}, unless: {ids.compared: function}}
    - {fact: object.requested, if: {owner.tested: file}, unless: {owner.tested: function}}

  owner.tested:
    - {fact: owner.compared, where: {MATCH: '(owner|user|author|creat|tenant)\w*\s*[!=]='}}

  parent.checked:
    - fact: owner.used
    - {fact: owner.compared, if: {caller.known: chain}}
    - {call: '(assert|require|ensure|check|verify|authori[sz]e)\w*', where: {ARGS: ','}, if: {caller.known: value, request.input: value}}

  ids.compared:
    - test: '(id|pk)\b\)?\s*(!==?|===?)\s*[\w$.?>()-]*(id|pk)\b\W*($|[|&]|or\b)'
      where_not: {MATCH: '^\w+\.id\s*==[^=]*$'}

  model.owned:
    - {call: '(?P<MODEL>\w+)\.(count|aggregate)', where: {ARGS: '\b(user|owner|tenant|org|organi[sz]ation|workspace|team)_?id\s*:'}}

  owner.claimed:
    - {set: '^(user|owner|tenant|org|organi[sz]ation|account|customer|company)_?id', if: {records.sought: around, request.input: value}, unless: {data.written: around}}
    - {test: '^\w+\.(user|owner|tenant|org|organi[sz]ation|account|customer|company)_?id\s*==\s*\w', if: {records.sought: around, request.input: value}}

  records.sought:
    - call: 'findMany|find(All)?|filter(_by)?|where|aggregate'

  owner.maybe-checked:
    - {fact: owner.compared}
    - {fact: role.required}
    - {fact: owner.used, where_not: {ARGS: '^\(\)$'}}
    - {fact: permission.asked, guess: true}

  file.offered:
    - {set: Key, where_not: {VALUE: '^(`|f")|\+'}, if: {link.presigned: around}}
    - {call: 'temporaryUrl', capture: {VALUE: 1}}

  link.presigned:
    - call: '^GetObjectCommand|generate_presigned_url|getSignedUrl(Promise)?'

  key.confined:
    - {call: 'starts_?with\??|HasPrefix', tested: true, if: {caller.known: chain}}
    - fact: owner.compared
    - fact: owner.used
