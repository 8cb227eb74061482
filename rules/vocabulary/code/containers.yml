# Kubernetes manifests and Compose files.
languages: [yaml]
facts:
  service.published:
    # Compose binds a port with no address to every interface, past the host's firewall.
    - set: '^services\.[^.]+\.ports\.-'
      where: {VALUE: '^["'']?(0\.0\.0\.0:)?(\d+|\$\{[^}]*\}):\d+(/tcp)?["'']?$|published:'}
      where_not: {VALUE: 'host_ip:\s*["'']?(127|10|192|172|100)\.', FILE: 'dev|local|test|\bci\b|e2e|override|example'}
      if: {service.internal: body}
    - set: '^spec\.type'
      where: {VALUE: 'LoadBalancer|NodePort'}
      if: {port.private: block}
      unless: {service.restricted: file}
    - set: '^spec'
      if: {console.routed: match}
      unless: {ingress.guarded: block}
    - {set: '^services\.[^.]+\.command', where: {VALUE: 'api\.insecure=true'}, where_not: {FILE: 'dev|local|test|override|example'}}
    - {set: 'ports\.-\.hostPort', if: {port.private: block}}
    - {set: '^services\.[^.]+\.labels', where: {VALUE: 'routers\.[\w-]+\.rule'}, where_not: {VALUE: middlewares}, if: {service.internal: body}}

  console.routed:
    - set: 'backend\.(service\.name|serviceName)|(routes\.-\.services|backendRefs)\.-\.name|destination\.host|^spec\.to\.name'
      where: {VALUE: 'prometheus|alertmanager|kibana|elasticsearch|jaeger|flower|adminer|mailhog|mailpit|pushgateway|longhorn|bull-?board|mlflow|pgadmin|phpmyadmin|redis|mongo-express|kafka-ui|temporal|jupyter|kubernetes-dashboard|sidekiq|metrics'}

  service.internal:
    - set: '^services\.[^.]+\.image'
      where:
        VALUE: |
          postgres|postgis|pgvector|timescale|mysql|mariadb|mssql|mongo|redis|valkey|memcached|elasticsearch|opensearch|kibana|clickhouse|
          cassandra|couchdb|influxdb|etcd|consul|rabbitmq|kafka|zookeeper|nats|prometheus|alertmanager|exporter|cadvisor|jaeger|loki|
          adminer|phpmyadmin|flower|mailhog|mailpit|qdrant|ollama|solr|minio|pgadmin|redisinsight|mongo-express|meilisearch|typesense|neo4j|temporal|dozzle|portainer

  port.private:
    - {set: 'port|targetPort|containerPort', where: {VALUE: '^["'']?(22|1433|237[569]|3306|5432|5555|5601|5672|6379|8123|8500|9042|909[023]|9200|11211|15672|27017)\b'}}

  service.restricted:
    - set: 'loadBalancerSourceRanges'
    - {set: 'annotations', where: {VALUE: 'internal|source-ranges'}}

  # A Compose file with another name may be for a laptop.
  deployment.live:
    - {set: '^services', where: {FILE: 'prod|deploy|stag|server|live|infra|vps'}}
    - set: '^kind'

  role.all-powerful:
    - {set: '^roleRef\.name', where: {VALUE: 'cluster-admin'}, if: {subject.machine: file}}
    - {set: '^rules\.-', where: {VALUE: 'resources:\s*(\[|-)\s*["'']\*["''][\s\S]*verbs:\s*(\[|-)\s*["'']\*'}}
    - {set: '^rules\.-', where: {VALUE: 'verbs:\s*(\[|-)\s*["'']\*["''][\s\S]*resources:\s*(\[|-)\s*["'']\*'}}
    - {set: 'securityContext\.privileged|^services\.[^.]+\.privileged', where: {VALUE: '^true$'}, where_not: {FILE: &not-deployed 'dev|local|test|\bci\b|e2e|example'}, unless: {workload.per-node: file}}
    - {set: '^services\.[^.]+\.volumes\.-|hostPath\.path', where: {VALUE: '^["'']?/var/run/docker\.sock'}, where_not: {FILE: *not-deployed}, unless: {workload.manages-containers: body}}
    - {set: '^rules\.-', where: {VALUE: '(?s)\bsecrets\b.*verbs:.*(\*|\blist\b|\bget\b)|\b(escalate|impersonate|pods/exec)\b'}, where_not: {VALUE: resourceNames, FILE: 'operator|controller|charts?/|crd'}, if: {role.cluster-wide: file}}
    - {set: '^roleRef\.name', where: {VALUE: '^["'']?(admin|edit)\b'}, if: {role.cluster-wide: file, subject.machine: file}}
    - {set: 'host(PID|IPC)|^services\.[^.]+\.pid', where: {VALUE: '^["'']?(true|host)'}, where_not: {FILE: *not-deployed}, unless: {workload.per-node: file, workload.manages-containers: body}}
    - {set: 'capabilities\.add|^services\.[^.]+\.cap_add', where: {VALUE: '\b(SYS_ADMIN|ALL)\b'}, where_not: {FILE: *not-deployed}, unless: {workload.per-node: file}}
    - {set: 'hostPath\.path', where: {VALUE: '^["'']?/(etc|root)?["'']?$'}, unless: {workload.per-node: file}}

  subject.machine:
    - {set: '^subjects', where: {VALUE: 'ServiceAccount|system:(un)?authenticated'}}

  ingress.guarded:
    - {set: 'annotations|ingressClassName', where: {VALUE: 'auth|source-range|internal|private|middlewares|tailscale|\biap'}}
    - set: 'middlewares|extensionRef|extAuth|basicAuth|oidc'
    - {set: 'entryPoints|parentRefs|gateways', where: {VALUE: 'internal|private|vpn'}}

  workload.per-node:
    - {set: '^kind', where: {VALUE: DaemonSet}}

  workload.manages-containers:
    - {set: image, where: {VALUE: 'traefik|watchtower|portainer|proxy|dozzle|cadvisor|promtail|alloy|autoheal|runner|agent|vector'}}

  role.cluster-wide:
    - {set: '^kind', where: {VALUE: '^ClusterRoleBinding'}}

  debug.on:
    - {set: '^services\.[^.]+\.(environment|command)', where: {VALUE: '\b(FLASK_DEBUG|APP_DEBUG|DJANGO_DEBUG)["'']?\s*[=:]\s*["'']?(1|true)|--inspect=0\.0\.0\.0|agentlib:jdwp|ASPNETCORE_ENVIRONMENT["'']?\s*[=:]\s*["'']?Development', FILE: 'prod'}}
    - {set: 'management\.endpoints\.web\.exposure\.include', where: {VALUE: '\*|heapdump|\benv\b'}, where_not: {FILE: 'dev|local|test'}, unless: {management.apart: file}}

  management.apart:
    - set: 'management\.server\.(port|address)'
