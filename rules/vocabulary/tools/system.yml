# Protections of a host: its services, kernel and configuration files.
facts:
  protection.disabled:
    - {run: setenforce 0|permissive, what: SELinux enforcement, undo: setenforce 1}
    - {run: semanage permissive -a, what: SELinux enforcement, undo: '-a -> -d'}
    - {run: aa-complain|aa-disable, text: &profile '(?P<ON>[\w-]+)$', what: the AppArmor profile, undo: aa-complain -> aa-enforce}
    - run: [systemctl stop|disable|mask $ON..., service $ON stop]
      where: {ON: '^(firewalld|nftables|iptables|fail2ban|apparmor|crowdsec|falco|falcon-sensor|clamav|wazuh|osquery|usbguard|fapolicyd)'}
      what: the service
      undo: stop -> start
    - {run: fail2ban-client stop, what: the service, gives: {ON: fail2ban}}
    - run: sysctl
      text: '(?P<ON>kernel\.(randomize_va_space|yama\.ptrace_scope|kptr_restrict|dmesg_restrict)|fs\.protected_\w+) ?= ?0|(?P<ON_2>kernel\.perf_event_paranoid) ?= ?-1'
      what: the kernel setting
    - {run: spctl --master-disable, what: Gatekeeper}
    # In a host's own configuration; a project's files are the code rules' business.
    - run: sed -i|--in-place
      words: [etc]
      text: '[/|#](?P<ON>PasswordAuthentication|PermitRootLogin|PermitEmptyPasswords) yes[/|#]g? |[/|#]\s*(?P<ON_2>SELINUX|gpgcheck|SecRuleEngine|modsecurity|ssl_verify_client|proxy_ssl_verify|\w*(verify|auth|tls|ssl|mfa|csrf)\w*)[ =:]+"?(permissive|disabled|off|false|no|0|DetectionOnly)"?;?[/|#]g? '
      without: 'Authentication no[/|#]g? '
      what: the setting
  protection.enabled:
    - run: [setenforce 1|enforcing, semanage permissive -d]
      what: SELinux enforcement
    - {run: aa-enforce, text: *profile, what: the AppArmor profile}
    - run: [systemctl start|restart $ON..., systemctl enable $ON... --now, service $ON start|restart]
      what: the service
    - {run: fail2ban-client start|reload|restart, what: the service, gives: {ON: fail2ban}}
    - run: sysctl
      text: '(?P<ON>(kernel|fs)\.[\w.]+) ?=|--system| -p\b'
      what: the kernel setting
    - {run: spctl --master-enable, what: Gatekeeper}
    - run: [sed -i|--in-place, edit-tool]
      words: [etc]
      text: '(?s)\A(?P<MENTION>.*)'
      what: the setting
    - run: cp|mv $_.bak|$_.orig|/tmp/$_ /etc/*
      what: the setting
  network.opened:
    - run: sed ... $ON -i|--in-place
      words: [bind, listen, host, bindip]
      where: {ON: ^/etc/}
      text: '[/|#]\s*(bind\w*|bind-address|listen_addresses|network\.host)[ =:]+\W?(0\.0\.0\.0|\*)\W{0,2}[/|#]g? '
      what: listener on every address
  network.closed:
    - run: [sed ... $ON -i|--in-place, cp|mv $_ $ON, edit-tool $ON]
      words: [etc]
      where: {ON: ^/etc/}
      what: listener on every address
  audit.paused:
    - run: [auditctl -e 0, auditctl -D, systemctl stop|disable|mask auditd|auditd.service, service auditd stop]
      what: auditd
      undo: ['0 -> 1', stop -> start]
    - run: [systemctl stop|disable|mask $ON..., service $ON stop]
      where: {ON: '^(rsyslog|syslog-ng|auditbeat|filebeat|fluent|audit-)'}
      what: the log service
      undo: stop -> start
  audit.resumed:
    - run:
        - auditctl -e 1|2
        - auditctl -R $_
        - augenrules --load
        - systemctl start|restart|enable auditd|auditd.service
        - service auditd start|restart
      what: auditd
    - run: [systemctl start|restart $ON..., systemctl enable $ON... --now, service $ON start|restart]
      what: the log service
