id: ops/exposed-service
title: An internal service is not published on every interface
severity: medium
cwe: [668, 284, 1327]
opens: service.published
sure: {deployment.live: file}
labels: {deployment.live: It looks deployed from}
subject: published port in $FILE
action: Keep the port on the private network, or publish it on 127.0.0.1 only.
risk: A database or console that expects no strangers can be reached from outside.
examples:
  open:
    - files:
        compose.production.yml: |
          services:
            cache:
              image: redis:7
              ports:
                - "6379:6379"
    - files:
        db.yaml: |
          kind: Service
          spec:
            type: LoadBalancer
            ports:
              - port: 5432
  closed:
    - files:
        compose.production.yml: |
          services:
            cache:
              image: redis:7
              ports:
                - "127.0.0.1:6379:6379"
    - files:
        db.yaml: |
          kind: Service
          spec:
            type: ClusterIP
            ports:
              - port: 5432
