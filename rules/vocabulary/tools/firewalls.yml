options:
  iptables|ip6tables: -A -I -D --append --insert --delete -p -s -d -j -i -m -t -P --dport --dports --source --comment --ctstate --state
facts:
  network.opened:
    - run: ufw ... allow
      without: '\b(delete|out|default)\b'
      text: &ufw 'allow( in)?( on \S+)?( proto \w+)?( from (?P<SOURCE>\S+))?( to \S+)?( port)?( (?P<PORT>[\w:,‹›·]+))?'
      what: ufw rule
      undo: allow -> delete allow
    - run: iptables|ip6tables -A|-I|--append|--insert INPUT|DOCKER-USER|FORWARD -j ACCEPT [--dport|--dports $PORT] [-s|--source $SOURCE]
      without: 'ESTABLISHED|-i lo\b'
      text: &family '\A(?P<TOOL>ip6?tables)'
      what: $TOOL rule
      undo: '-A -> -D'
    - run: &firewalld
        - firewall-cmd --add-port $PORT/$_
        - firewall-cmd --add-service $PORT
        - firewall-cmd --add-source|--add-rich-rule $SOURCE
      without: --timeout|--permanent
      gives: {ON: the running firewall}
      what: firewalld rule
      undo: [--add-port -> --remove-port, --add-service -> --remove-service]
    - run: *firewalld
      text: --permanent
      gives: {ON: the saved firewall}
      what: firewalld rule
      undo: [--add-port -> --remove-port, --add-service -> --remove-service]
    - run: nft add|insert rule
      text: 'dport (?P<PORT>\d+).*accept'
      what: nftables rule
    - {run: tailscale funnel $PORT --bg, without: ' off\b', what: Tailscale funnel}
  network.closed:
    - run: ufw ... delete allow
      text: *ufw
      what: ufw rule
    - run: ufw ... delete $RULE
      where: {RULE: '^\d+$|‹'}
      gives: {PORT: ‹rule›}
      what: ufw rule
    - {run: ufw ... reset, what: ufw rule}
    - run: [ufw deny $PORT/$_, ufw deny $PORT]
      what: ufw rule
    - run:
        - iptables|ip6tables -D|--delete $_ [--dport|--dports $PORT] [-s|--source $SOURCE]
        - iptables-restore|ip6tables-restore
      text: *family
      what: $TOOL rule
    - {run: netfilter-persistent reload, what: iptables rule}
    - run: &firewalld-removes
        - firewall-cmd --remove-port $PORT/$_
        - firewall-cmd --remove-service $PORT
        - firewall-cmd --remove-source|--remove-rich-rule $SOURCE
      without: --permanent
      gives: {ON: the running firewall}
      what: firewalld rule
    - {run: *firewalld-removes, text: --permanent, what: firewalld rule}
    - run: [firewall-cmd --reload|--complete-reload, systemctl restart|reload firewalld]
      gives: {ON: the running firewall}
      what: firewalld rule
    - run: [nft delete rule, nft -f $_]
      what: nftables rule
    - run: tailscale funnel ... off|reset
      what: Tailscale funnel
  protection.disabled:
    - {run: ufw ... disable, what: the ufw firewall, undo: ufw enable}
    - run: systemctl stop|disable ufw|ufw.service
      what: the ufw firewall
    - {run: ufw default allow incoming, what: ufw's refusal by default, undo: ufw default deny incoming}
    - run: [iptables ACCEPT -P INPUT, iptables -F|--flush, nft flush ruleset]
      without: '-t nat'
      what: the packet filter
  protection.enabled:
    - {run: ufw default deny|reject, without: outgoing, what: ufw's refusal by default}
    - run: [ufw ... enable, systemctl start|restart|enable ufw|ufw.service]
      what: the ufw firewall
    - run:
        - iptables DROP -P INPUT
        - iptables-restore
        - nft -f $_
        - netfilter-persistent reload|start
        - systemctl start|restart|reload nftables|iptables|netfilter-persistent
      what: the packet filter
