id: ops/secret-in-image
title: A build secret stays out of the image
severity: medium
cwe: [538, 522, 312]
opens: image.secret
unless: {image.later-stage: later}
facts:
  image.secret:
    - text: '^ARG\s+(?P<NAME>\w*(token|secret|password|_key))\b'
      where_not: {NAME: 'public|publishable|^vite|site_key|anon|cache|gpg'}
      paths: ["Dockerfile*", "*.Dockerfile", Containerfile]
  image.later-stage:
    - text: '^FROM\s'
languages: [text]
subject: build argument $NAME
action: Pass $NAME with `RUN --mount=type=secret`, not as a build argument.
risk: Its value is in the history of the image, for anyone who can pull it.
examples:
  open:
    - files:
        Dockerfile: |
          FROM node:22
          ARG NPM_TOKEN
          RUN npm ci
  closed:
    - files:
        Dockerfile: |
          FROM node:22
          ARG NPM_TOKEN
          RUN npm ci
          FROM node:22-slim
          COPY --from=0 /app /app
