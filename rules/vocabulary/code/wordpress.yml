# WordPress plugins. A function that a hook names takes requests.
languages: [php]
facts:
  route:
    - {function: '(?P<HOOKED>\w+)', if: {wordpress.hooked: file}, same: HOOKED, keywords: [wp_ajax_, admin_post_]}
    - {call: '^add_action', capture: {PATH: 1}, where: {ARGS: '^\(\s*.(wp_ajax|admin_post)_(?P<HOOKED>\w+).,\s*(static )?(function|fn)\b'}, where_not: {PATH: nopriv}}

  wordpress.hooked:
    - {call: '^add_action', where: {ARGS: '(?s)^\(\s*.(wp_ajax|admin_post)_.*["''](?P<HOOKED>\w+)["'']\W*$'}, where_not: {ARGS: nopriv}}

  flow.ended:
    - call: '^(wp_die|wp_send_json\w*)'

  auth.checked:
    - {call: '^(current_user_can|is_user_logged_in)', tested: true}
    - {fact: route, where: {HOOKED: '.'}, guess: true}

  role.required:
    - {call: '^current_user_can', tested: true}

  data.written:
    - call: '^(update|delete|add)_(option|\w+_meta)|^wp_(insert|update|delete|trash)_\w+'

  # Its forms carry no token until they are given one.
  route.exposed:
    - {fact: route, where: {HOOKED: '.'}, if: {data.written: function}}

  csrf.checked:
    - call: '^check_(admin|ajax)_referer'
    - {call: '^wp_verify_nonce', tested: true}

  value.carried:
    - call: '^(wp_unslash|sanitize_text_field|esc_url_raw)'

  query.sent:
    - {call: 'wpdb\.(get_(results|row|var|col)|query)', capture: {VALUE: 1}}

  url.fetched:
    - {call: '^wp_remote_(get|post|request)', capture: {VALUE: 1}}

  redirect.sent:
    - {call: '^wp_redirect', capture: {VALUE: 1}}

  staff.served:
    - {fact: route, where: {HOOKED: '.'}, if: {wordpress.administers: function}}

  wordpress.administers:
    - call: '^(update|delete)_option|^wp_(delete|update|insert)_user'

  role.known:
    - fact: wordpress.administers
