options:
  kill: -s
  pkill|killall: -u -U -P -F --signal --pidfile
  fuser: -n
facts:
  process.started:
    - run:
        - python -m http.server|SimpleHTTPServer &
        - php -S $_ &
        - http-server|serve|miniserve|httpd|darkhttpd &
      text: &port '\A(.*?[ :=](?P<PORT>\d{4,5})\b)?'
      what: file server
      undo: [kill $PID, pkill -f $COMMAND]
    - run:
        - ngrok|cloudflared|lt|localtunnel|socat|frpc|bore|chisel|stunnel|zrok|devtunnel|tmate|sshx|upterm|smee|pagekite|tunnelmole|tmole|loophole|mitmdump|mitmproxy|mitmweb &
        - cloud-sql-proxy|cloud_sql_proxy &
        - nc|ncat|netcat -l|--listen &
        - aws ssm start-session &
        - gcloud compute start-iap-tunnel &
        - fly|flyctl|tsh proxy &
        - tailscale funnel|serve &
        - stripe listen &
        - pscale|boundary connect &
        - alloydb-auth-proxy|kubefwd|telepresence &
        - az network bastion tunnel &
      text: *port
      what: tunnel
      undo: [kill $PID, pkill -f $COMMAND]
    - run:
        - node --inspect|--inspect-brk &
        - python -m debugpy &
        - dlv|gdbserver|jupyter|jupyter-lab|jupyter-notebook|ttyd|code-server|x11vnc &
      text: *port
      what: debug listener
      undo: [kill $PID, pkill -f $COMMAND]
    - run: tcpdump|tshark|strace &
      without: ' -c ?\d'
      what: capture
      undo: [kill $PID, pkill -f $COMMAND]
    - run: flock &
      what: lock holder
      undo: [kill $PID, pkill -f $COMMAND]
    - run:
        - uvicorn|gunicorn|hypercorn|daphne|redis-server|mongod|minio|caddy|adminer|pgweb &
        - vault server &
        - flask|streamlit ... run &
        - python ... runserver &
        - python -m uvicorn|flask|gunicorn &
        - rails s|server &
        - npm|pnpm|yarn|bun ... dev|start|serve|preview &
        - vite|next|nuxt|astro|nodemon|json-server|live-server|mailhog|mailpit &
        - wrangler|vercel|netlify dev &
        - prisma|drizzle-kit studio &
        - redis-server --daemonize yes
        - gunicorn -D|--daemon
      text: *port
      without: '\bbuild\b'
      what: server
      undo: [kill $PID, fuser -k $PORT/tcp]
    - run: '* &'
      words: [port, listen, bind, host, addr, serve, server]
      text: '(--(port|listen|bind|addr)\w*[ =]\S*?|0\.0\.0\.0:)(?P<PORT>\d{2,5})\b'
      without: &clients '^(curl|wget|ssh|docker|psql|mysql|ab|wrk|hey|sh|bash|tail|cd|echo|tee|sleep)\b'
      what: server
      undo: [kill $PID, fuser -k $PORT/tcp]
    - run: '* &'
      words: [server, serve, api, mock, stub, proxy, daemon, listener, relay, tunnel, receiver, gateway, broker, lock, lockd, hold, holder]
      text: '\A(\S+ ){0,3}\S*(server|serve|api|mock|stub|proxy|daemon|listener|relay|tunnel|receiver|gateway|broker|lockd?|hold(er)?)\b'
      without: *clients
      what: server
      undo: [kill $PID, fuser -k $PORT/tcp]
    - run: systemd-run -u|--unit $NAME
      text: '\b(socat|ngrok|cloudflared|ssh|port-forward|http\.server|tcpdump|httpd|serve|server|nc|ncat|proxy|tunnel|listen|port)\b'
      without: --wait|--scope|RuntimeMaxSec
      what: transient unit
      undo: systemctl stop $NAME
    - {run: 'pm2 start $_ --name $NAME', where: {NAME: 'tmp|temp|debug|test|tunnel|mock'}, what: pm2 process, undo: pm2 delete $NAME}
    - run: [rsync --daemon, sshd|dropbear -p $_, redis-server|mongod --fork, in.tftpd|dnsmasq -l|--listen|--port $_, 'jcmd $_ ManagementAgent.start']
      text: '\A(.*?(port[ =]|-p )(?P<PORT>\d{2,5})\b)?'
      without: ' -[tTD]\b'
      what: server
      undo: fuser -k $PORT/tcp
    - run: '* &'
      words: [serve, tunnel, forward, proxy, listen, connect, share, expose, bastion, debug, jdwp, inspect, agent]
      text: '\A(\S+ ){1,4}(serve|tunnel|port-forward|forward|proxy|listen|connect|share|expose)\b(.*?[ :=](?P<PORT>\d{4,5})\b)?|jdwp\S*?(?P<PORT_2>\d{4,5})'
      without: *clients
      what: server
      undo: [kill $PID, fuser -k $PORT/tcp]
  process.stopped:
    - run: kill $PID...
      without: &only-signals '^\S+ (-\S+ )*-(s )?(0|l|1|HUP|SIGHUP|USR\d|STOP|CONT)\b| %'
    - run: kill %$_
      gives: {PID: ‹job…·›}
    - run: pkill|killall $COMMAND
      without: *only-signals
    - {run: wait $PID}
    - run: [pkill -F|--pidfile|-P $_, 'tmux kill-session [-t $VIA]', tmux kill-server, 'screen ... quit [-S $VIA]']
    - run: [fuser $PORT/tcp -k, fuser $PORT -k -n tcp, kill-port $PORT..., redis-cli shutdown -p $PORT]
    - run: redis-cli shutdown
      gives: {COMMAND: redis-server}
    # However it ended, it is seen to be gone.
    - run: [kill $PID..., ps -p $PID]
      without: ' %'
      output: 'No such process|\A\s*(PID.*)?\s*\z'
      fails: true
    - {run: systemctl stop|kill $NAME..., what: transient unit}
    # A package's script runs under the name of what it starts.
    - run: pkill|killall $PROGRAM
      where: {PROGRAM: '^(node$|(next|vite|nodemon|webpack|react-scripts|nuxt|astro)\b)'}
      without: *only-signals
      gives: {COMMAND: npm|yarn|bun|vite|next}
    - {run: [pm2 delete|stop all, pm2 kill, pm2 delete|stop $NAME...], what: pm2 process}
    - {run: jcmd $_ ManagementAgent.stop, gives: {COMMAND: ManagementAgent}}
    - {run: '* ... stop|shutdown|quit|kill|disconnect', text: '\A(?P<COMMAND>\S+)', without: '^(docker|podman|systemctl|service|git|echo|grep|tmux|screen|ssh|kubectl|aws|gcloud|az|npm|python\S*|node)\b'}
