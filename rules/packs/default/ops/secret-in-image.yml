id: ops/secret-in-image
title: A build secret stays out of the image
severity: medium
cwe: [538, 522, 312]
opens: [image.secret-kept, image.secret-carried]
subject: $NAME in the image
action: Pass $NAME with `RUN --mount=type=secret`, and leave no copy of it in a layer.
risk: It stays in the image's history or layers, even if a later step deletes it, for anyone who can pull it.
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
