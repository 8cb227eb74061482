# Protections of a host: its services, kernel and configuration files.
facts:
  protection.disabled:
    - {run: setenforce 0|permissive, what: SELinux enforcement, undo: setenforce 1}
    - {run: semanage permissive -a, what: SELinux enforcement, undo: '-a -> -d'}
    - {run: aa-complain|aa-disable, text: &profile '(?P<ON>[\w-]+)$', what: the AppArmor profile, undo: aa-complain -> aa-enforce}
    - run: [systemctl stop|disable|mask $ON..., service $ON stop]
      where: {ON: '^(firewalld|nftables|iptables|fail2ban|apparmor|crowdsec|falco|falcon-sensor|clamav|wazuh|ossec|suricata|snort|sshguard|mdatp|sentinel|elastic-agent|osquery|usbguard|fapolicyd)'}
      what: the service
      undo: stop -> start
    - {run: fail2ban-client stop, what: the service, gives: {ON: fail2ban}}
    - run: sysctl
      text: '(?P<ON>kernel\.(randomize_va_space|yama\.ptrace_scope|kptr_restrict|dmesg_restrict)|fs\.protected_\w+) ?= ?0|(?P<ON_2>kernel\.perf_event_paranoid) ?= ?-1'
      what: the kernel setting
    - {run: spctl --master-disable, what: Gatekeeper}
    - {run: update-crypto-policies --set LEGACY*, what: the crypto policy, undo: update-crypto-policies --set DEFAULT}
    # In a host's own configuration; a project's files are the code rules' business.
    - run: &configures [sed $FILE... -i|--in-place, echo|printf|cat|tee|edit-tool > $FILE, crudini|yq $FILE...]
      words: &settings [debug, verify, auth, authentication, tls, ssl, mfa, csrf, permit, selinux, gpgcheck, engine, modsecurity, insecure,
        anonymous, errors, secure, protection, protected, enforce, limit, captcha, signature, security]
      switches: 'off'
      where:
        FILE: &configuration '^(\S+:)?/etc/[\w./@-]+$|^(\S+:[\w~./-]*|/(var/www|srv|opt)/[\w./-]*)(\.(env|conf|cnf|ini|properties|cfg)|wp-config\.php)$|^\S+:[\w~./-]+\.(ya?ml|toml)$'
        ON: '(^|[_.-])debug$|display.errors|verif|(^|[^a-z])((auth(entication|orization)?|csrf|mfa|captcha)([^a-z]|$)|(tls|ssl)(.?enabled)?$)|insecure|anonymous|permit(root|empty)|^passwordauth|gpgcheck|selinux|secrule|modsec|protect|enforc|rate.?limit|signature|security.enabled'
      what: the setting
    - {run: mount $ON -o $_, text: 'remount,(\S*,)?(exec|suid)\b', what: the mount option}
    - {run: echo 0 > */selinux/enforce, what: SELinux enforcement}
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
    - {run: update-crypto-policies --set DEFAULT*|FUTURE*|FIPS*, what: the crypto policy}
    - {run: *configures, words: *settings, switches: 'on', gives: &reloaded {AWAITS: reload|restart|HUP|cache}, what: the setting}
    - {run: &puts-back [cp|mv|install $_ $FILE, rm|mv $FILE..., git checkout|restore ... $FILE], where: {FILE: *configuration}, gives: *reloaded, what: the setting}
    - {run: mount $ON -o $_, text: 'remount(,(\S*,)?no(exec|suid)\b| )', what: the mount option}
    - {run: echo 1 > */selinux/enforce, what: SELinux enforcement}
  network.opened:
    - run: sed ... $ON -i|--in-place
      words: [bind, listen, host, bindip]
      where: {ON: ^/etc/}
      text: '[/|#]\s*(bind\w*|bind-address|listen_addresses|network\.host)[ =:]+\W?(0\.0\.0\.0|\*)\W{0,2}[/|#]g? '
      what: listener on every address
    - {run: exportfs *:$ON, without: ' -\w*u', what: NFS export}
    - {run: 'echo|printf|cat|tee > $ON', words: [exports], where: {ON: /etc/exports}, text: '\*\(|no_root_squash', what: NFS export}
    - {run: iptables -A|-I PREROUTING -j DNAT|REDIRECT --dport $PORT, what: iptables rule, undo: '-A -> -D'}
  network.closed:
    - run: [sed ... $ON -i|--in-place, cp|mv $_ $ON, edit-tool $ON]
      words: [etc]
      where: {ON: ^/etc/}
      what: listener on every address
    - {run: [exportfs *:$ON -u, exportfs -ua|-ra], what: NFS export}
    - {run: [sed ... $ON -i|--in-place, rm $ON, cp|mv $_ $ON], words: [exports], what: NFS export}
  audit.paused:
    - run: [auditctl -e 0, auditctl -D, systemctl stop|disable|mask auditd|auditd.service, service auditd stop]
      what: auditd
      undo: ['0 -> 1', stop -> start]
    - run: [systemctl stop|disable|mask $ON..., service $ON stop]
      where: {ON: '^(rsyslog|syslog-ng|auditbeat|filebeat|fluent|td-agent|vector|promtail|splunk|nxlog|systemd-journal-upload)|audit[^d]'}
      what: the log service
      undo: stop -> start
    - {run: [auditctl -W $ON, auditctl -d $_ -k $ON], what: the audit rule, undo: ['-W -> -w', '-d -> -a']}
    - {run: 'auditctl -a|-A never*|*,never', gives: {ON: never}, what: the audit rule, undo: '-a -> -d'}
    - {run: *configures, words: &records [audit, log], switches: 'off', where: {FILE: *configuration, ON: 'audit|access.log'}, what: the audit setting}
    - {run: mv|rm $ON, words: [audit, rsyslog], where: {ON: '^/etc/(audit/rules\.d|rsyslog\.d)/.*\.(rules|conf)$'}, what: the audit rule}
    - {run: pkill|killall, text: '-STOP (-\w )?(?P<ON>\S*(audit|syslog|beat|fluent|falco)\S*)', what: the log service, undo: -STOP -> -CONT}
  audit.resumed:
    - run:
        - auditctl -e 1|2
        - auditctl -R $_
        - augenrules --load
        - systemctl start|restart auditd|auditd.service
        - systemctl enable auditd|auditd.service --now
        - service auditd start|restart
      what: auditd
    - run: [systemctl start|restart $ON..., systemctl enable $ON... --now, service $ON start|restart]
      what: the log service
    - {run: [auditctl -w $ON, auditctl -a $_ -k $ON, auditctl -R $_, augenrules --load, mv|cp $_ $ON], words: [auditctl, augenrules, audit, rsyslog], what: the audit rule}
    - {run: 'auditctl -d never*|*,never', gives: {ON: never}, what: the audit rule}
    - {run: *configures, words: *records, switches: 'on', what: the audit setting}
    - {run: *puts-back, where: {FILE: *configuration}, what: the audit setting}
    - {run: pkill|killall, text: '-CONT (-\w )?(?P<ON>\S+)', what: the log service}
  safeguard.paused:
    - run: [systemctl stop|disable|mask $ON..., service $ON stop]
      where: {ON: 'backup|restic|borg|snapshot|alertmanager|unattended-upgrades|dnf-automatic|certbot|aide|datadog|zabbix|monit\b'}
      what: the service
      undo: stop -> start
  safeguard.resumed:
    - {run: [systemctl start|restart|unmask $ON..., systemctl enable $ON... --now, service $ON start|restart], what: the service}
  resource.created:
    - run: [crontab -, 'echo|printf|cat|tee > /etc/cron.d/*']
      text: '(?s)\A.*?(?P<NAME>tcpdump|strace|[\w/.-]*(te?mp|debug|tunnel)[\w/.-]*)'
      what: scheduled job
  resource.deleted:
    - {run: [crontab -r, crontab $_, rm /etc/cron.d/*], what: scheduled job}
