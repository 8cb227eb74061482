id: ops/temporary-privilege
title: A job takes back the rights and openings that it gives itself
severity: medium
cwe: [269, 250, 459]
opens: privilege.raised
fulfilled: {privilege.lowered: file}
same: [WHAT, TABLE, TRIGGER, ROLE]
facts:
  privilege.raised:
    - {string: '^\s*alter\s+(role|user)\s+("?(?P<ROLE>\w+)"?|\S+)\s+(with\s+)?(?P<WHAT>superuser|bypassrls|createrole)\b', where_not: &lasting {PLACE: 'provision|bootstrap|setup|init|install|seed'}}
    - string: |
        ^\s*alter\s+table\s+(\S+\s+)*?((\S+\.)?\\?"?(?P<TABLE>\w+)\\?"?|\S+)\s+
        disable\s+(?P<WHAT>trigger|row level security)(\s+\\?"?(?P<TRIGGER>\w+)([\\"';,`\s]|$))?
      where_not: {PLACE: 'down|revert|rollback|seed'}
    - {string: '^\s*grant\s.*\sto\s', where: {PLACE: 'backfill|one_?off|merge|repair|temp|maintenance|restore'}}
    - {call: 'attach_?(Role|User)_?(?P<WHAT>Policy)(Command)?', where: &one-run {PLACE: 'job|task|migrat|backup|export|import|backfill|restore|temp'}, where_not: *lasting}
    - {call: 'authorize_?Security_?Group_?(?P<WHAT>Ingress)(Command)?', where: *one-run, where_not: *lasting}
  privilege.lowered:
    - string: '\balter\s+(role|user)\s+("?(?P<ROLE>\w+)"?|\S+)\s[^;]*\bno(?P<WHAT>superuser|bypassrls|createrole)\b'
    - string: |
        \s((\S+\.)?\\?"?(?P<TABLE>\w+)\\?"?|\S+)\s+
        enable\s+(always\s+)?(?P<WHAT>trigger|row level security)(\s+((all|user)\b|\\?"?(?P<TRIGGER>\w+)([\\"';,`\s]|$)))?
    # Only the first statement of a string is compared.
    - {string: '\senable\s.*\senable\s|\balter\s+(role|user)\s.*\balter\s+(role|user)\s.*\bno(superuser|bypassrls|createrole)', guess: true}
    - string: '^\s*(revoke|drop\s+(role|user))\s'
    - call: 'detach_?(Role|User)_?(?P<WHAT>Policy)(Command)?'
    - call: 'revoke_?Security_?Group_?(?P<WHAT>Ingress)(Command)?'
subject: rights raised in $FUNCTION
action: Take them back when the job ends, also where it fails.
risk: The account keeps more power than its work needs, and so does whoever takes it over.
examples:
  open:
    - files:
        merge.py: |
          def run(admin):
              admin.execute("ALTER ROLE web BYPASSRLS")
              backfill()
  closed:
    - files:
        merge.py: |
          def run(admin):
              admin.execute("ALTER ROLE web BYPASSRLS")
              backfill()
              admin.execute("ALTER ROLE web NOBYPASSRLS")
