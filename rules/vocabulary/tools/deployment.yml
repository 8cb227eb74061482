# Tools that manage infrastructure and schemas.
anywhere: true
facts:
  data.copied:
    - run: [heroku pg:backups:download -o|--output $FILE, supabase db dump --data-only -f|--file $FILE]
  data.destroyed:
    - run: [rabbitmqctl purge_queue|delete_queue $TARGET, kafka-topics|kafka-topics.sh --delete --topic $TARGET]
    - run: helm uninstall|delete $TARGET
  data.wiped:
    - run: [terraform|tofu|pulumi destroy, terraform|tofu apply -destroy]
      without: -target
      gives: {TARGET: the infrastructure}
    - run:
        - prisma migrate reset
        - prisma db push --force-reset|--accept-data-loss
        - supabase db reset --linked
        - python ... flush|reset_db
        - rails|rake db:drop|db:reset
        - php artisan migrate:fresh|db:wipe
        - alembic downgrade base
        - heroku pg:reset
      without: 'test| -c '
      gives: {TARGET: the database}
  thing.created:
    - run: helm install $TARGET
