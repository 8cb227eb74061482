# Playbooks of Ansible.
languages: [yaml]
facts:
  # A task beside others in a `block`, or one that calls itself temporary, is for the length of the run.
  privilege.raised:
    - {set: '(tasks|block)\.-', where: {VALUE: '(?s)^name:[^\n]*(temporar|for the|during|while)(.*\n)\s*([\w.]*\.)?(sudoers|ufw|firewalld|authorized_key|iptables):|^name:[^\n]*(temporar|for the|during|while).*sudoers\.d'}, where_not: {VALUE: 'state:\s*(absent|disabled)|delete:\s*(true|yes)'}}

  privilege.lowered:
    - {set: '(tasks|block|always)\.-', where: {VALUE: '(?s)^name:[^\n]*\n[^-]*(sudoers|ufw|firewalld|authorized_key|iptables).*(state:\s*(absent|disabled)|delete:\s*(true|yes))'}}

  port.open-to-all:
    - {set: '[\w.]*ufw', where: {VALUE: '(?s)rule:\s*allow.*port:\s*["'']?(1433|237[56]|3306|5432|6379|9200|11211|27017)\b'}, where_not: {VALUE: '\b(from_ip|src|from|interface\w*|delete):'}}
