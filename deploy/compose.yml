# Copy example.env to .env in this folder and fill it in. Then, here: docker compose up --build
name: loose-ends

x-process: &process
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    LOOSE_ENDS_DATABASE_URL: postgresql://loose_ends:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/loose_ends
    LOOSE_ENDS_CREDENTIALS_PASSPHRASE: ${LOOSE_ENDS_CREDENTIALS_PASSPHRASE:?set it in deploy/.env}
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *process
    # For a proxy on this machine that ends TLS.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 30s

  worker:
    <<: *process
    command: [worker]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: loose_ends
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that first creates the database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, loose_ends]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  postgres:
