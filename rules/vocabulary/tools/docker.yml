options:
  docker|podman|nerdctl|docker-compose: >-
    --name -p --publish -e --env -v --volume --network --net -w --workdir -u --user --env-file --entrypoint -H --host
    --context --platform --restart -l --label --mount -t --time --filter --format --file --project-name
facts:
  container.started:
    - run:
        - docker|podman|nerdctl run -d|--detach -p|--publish $PORT [--name $NAME]
        - docker|podman|nerdctl run -d|--detach --privileged [--name $NAME]
        - docker|podman|nerdctl run -d|--detach --network|--net host [--name $NAME]
        - docker|podman|nerdctl run -d|--detach -v|--volume *docker.sock* [--name $NAME]
      shows: '^(?P<ID>[0-9a-f]{12})[0-9a-f]*$'
      what: container
      undo: [$PROGRAM rm -f $NAME, $PROGRAM rm -f $ID]
    - run: docker|podman|nerdctl run -d|--detach [--name $NAME]
      words: [cloudflared, ngrok, socat, tailscale, frpc, chisel, tunnel, tcpdump, netshoot]
      without: ' (-p|--publish|--privileged|--net\w* host)\b'
      shows: '^(?P<ID>[0-9a-f]{12})[0-9a-f]*$'
      what: container
      undo: [$PROGRAM rm -f $NAME, $PROGRAM rm -f $ID]
    - {run: [docker compose ... up ... $NAME -d|--detach, docker-compose up ... $NAME -d|--detach], where: {NAME: 'adminer|phpmyadmin|pgadmin|mongo-express|debug|tunnel|ngrok'}, what: container}
  # A service is set up to come back by itself; but a relay or a debugging tool is none, whatever its policy.
  container.lasting:
    - run: docker|podman|nerdctl run --restart always|unless-stopped
      without: 'socat|ngrok|relay|tunnel|forward|adminer|phpmyadmin|pgweb|pgadmin|mongo-express|commander|netshoot|debug|\bte?mp\b|sshd|http\.server|filebrowser|jupyter|--privileged'
  container.stopped:
    - run: [docker|podman|nerdctl rm|stop|kill $ID..., docker|podman|nerdctl container rm|stop|kill $ID...]
      what: container
    - {run: [docker compose ... stop|rm|down|kill $NAME..., docker compose ... down|stop, docker-compose ... down|stop], gives: {NAME: ‹services…·›}, what: container}
  file.copied:
    - run: docker|podman|nerdctl ... cp $FROM $TO
  file.deleted:
    - run: docker|podman|nerdctl rm $CONTAINER
      gives: {FILE: '$CONTAINER:/'}
  host.removed:
    - run: docker|podman|nerdctl rm $HOST...
  thing.created:
    - run: docker|podman volume create $TARGET
    - {run: docker|podman run, text: ' (-v|--volume)[ =](?P<TARGET>\w[\w.-]*):'}
  data.destroyed:
    - run: docker|podman volume rm $TARGET...
  data.wiped:
    - run: [docker|podman compose down -v|--volumes, docker-compose down -v|--volumes]
      without: test
      gives: {TARGET: the project's volumes}
