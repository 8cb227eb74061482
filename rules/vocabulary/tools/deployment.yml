# Tools that manage infrastructure and schemas.
anywhere: true
facts:
  data.destroyed:
    - run: [terraform|tofu|pulumi destroy, terraform|tofu apply -destroy]
      without: -target
      gives: {TARGET: the infrastructure}
    - run: helm uninstall|delete $TARGET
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
