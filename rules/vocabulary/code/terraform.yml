# Terraform's providers for AWS, Google Cloud and Azure.
languages: [hcl]
facts:
  port.open-to-all:
    - set: 'ingress\.(ipv6_)?cidr_blocks|aws_vpc_security_group_ingress_rule\.[^.]+\.cidr_ipv[46]'
      where: {VALUE: &anywhere '"(0\.0\.0\.0/0|::/0)"'}
      if: {port.private: block}
    - {set: 'aws_security_group_rule\.[^.]+\.(ipv6_)?cidr_blocks', where: {VALUE: *anywhere}, if: {port.private: block, rule.inbound: block}}
    - {set: 'google_compute_firewall\.[^.]+\.source_ranges', where: {VALUE: *anywhere}, if: {port.private: block}, unless: {rule.denies: block}}
    - {set: 'source_address_prefix', where: {VALUE: '"(\*|internet|0\.0\.0\.0/0)"'}, if: {port.private: block, rule.inbound: block}, unless: {rule.denies: block}}
    - {set: 'authorized_networks\.value', where: {VALUE: *anywhere}}
    - {set: 'firewall_rule\.[^.]+\.end_ip_address', where: {VALUE: '255\.255\.255\.255'}}
    - {set: 'inbound_rule\.source_addresses|rule\.source_ips', where: {VALUE: *anywhere}, if: {port.private: block}}
    - {set: 'mongodbatlas_project_ip_access_list\.[^.]+\.cidr_block', where: {VALUE: *anywhere}}
    - {set: 'aws_security_group\.[^.]+\.dynamic\.ingress\.content\.cidr_blocks', where: {VALUE: *anywhere}, if: {port.private: block}}

  # Remote administration, databases, queues and consoles; or every port.
  port.private:
    - set: 'from_port|ports?|port_range|destination_port_ranges?'
      where: {VALUE: '\b(22|23|445|1433|1521|2049|237[569]|3306|3389|5432|5439|5601|5672|5900|6379|8123|8500|9042|909[02]|9200|11211|15672|27017)\b|"\*"'}
    - {set: 'to_port', where: {VALUE: '^65535$'}}
    - {set: '(ip_)?protocol', where: {VALUE: '^"?(-1|all)"?$'}}

  rule.inbound:
    - {set: 'type|direction', where: {VALUE: '"(ingress|inbound)"'}}

  rule.denies:
    - set: 'deny'
    - {set: 'access', where: {VALUE: '"deny"'}}

  store.public:
    - {set: 'aws_s3_bucket(_acl)?\.[^.]+\.acl', where: {VALUE: 'public-read'}, where_not: {NAME: &public-on-purpose 'public|static|asset|site|www|cdn|web|media|image|docs'}}
    - {set: 'google_storage_bucket_iam_\w+\.[^.]+\.members?', where: {VALUE: '"all(Authenticated)?Users"'}, where_not: {NAME: *public-on-purpose}}
    - {set: 'container_access_type', where: {VALUE: '"(blob|container)"'}, where_not: {NAME: *public-on-purpose}}
    - {set: 'aws_s3_bucket_policy\.[^.]+\.policy', where: {VALUE: 'Principal"?\s*[=:]\s*(\{\s*"?AWS"?\s*[=:]\s*)?"\*"'}, where_not: {NAME: *public-on-purpose, VALUE: 'Condition|"Deny"'}}
    - {set: 'publicly_accessible', where: {VALUE: '^true$'}}
    - {set: 'aws_s3_bucket_public_access_block\.[^.]+\.(block_public_policy|restrict_public_buckets)', where: {VALUE: '^false$'}, where_not: {NAME: *public-on-purpose}}
    - {set: 'aws_(sqs_queue|sns_topic|ecr_repository|secretsmanager_secret)(_policy)?\.[^.]+\.policy', where: {VALUE: 'Principal"?\s*[=:]\s*(\{\s*"?AWS"?\s*[=:]\s*)?"\*"'}, where_not: {VALUE: 'Condition|"Deny"'}}
    - {set: 'aws_iam_policy_document\.[^.]+\.statement\.principals\.identifiers', where: {VALUE: '"\*"'}, where_not: {NAME: *public-on-purpose}, unless: {statement.limited: body}}
    - {set: 'aws_lambda_function_url\.[^.]+\.authorization_type', where: {VALUE: NONE}, where_not: {NAME: 'public|hook|api|site|web'}}
    - {set: 'aws_db_snapshot\.[^.]+\.shared_accounts', where: {VALUE: '"all"'}}

  role.all-powerful:
    - {set: 'policy_arn|managed_policy_arns', where: {VALUE: 'policy/AdministratorAccess"'}, where_not: {NAME: &for-admins 'admin|break_?glass'}}
    - {set: 'google_\w+_iam_(member|binding)\.[^.]+\.role', where: {VALUE: '"roles/(owner|editor)"'}, where_not: {NAME: *for-admins}}
    - {set: 'policy', where: {VALUE: 'Action"?\s*[=:]\s*\[?\s*"\*"'}, where_not: {NAME: *for-admins, VALUE: '"Deny"'}}
    - {set: 'statement\.actions', where: {VALUE: '"\*"'}, where_not: {NAME: *for-admins}, unless: {statement.denies: block}}
    - {set: 'azurerm_role_assignment\.[^.]+\.role_definition_name', where: {VALUE: '^"Owner"$'}, where_not: {NAME: *for-admins}}
    - {set: 'kubernetes_cluster_role_binding\w*\.[^.]+\.role_ref\.name', where: {VALUE: cluster-admin}, where_not: {NAME: *for-admins}}
    # Any repository's workflow on GitHub could take on the role.
    - {set: assume_role_policy, where: {VALUE: 'AssumeRoleWithWebIdentity[\s\S]*githubusercontent|github[\s\S]*AssumeRoleWithWebIdentity'}, where_not: {VALUE: ':sub"?\s*[=:]\s*([^"\s]|"([^*r]|repo:[^*]))'}}
    - {set: 'statement\.actions', where: {VALUE: AssumeRoleWithWebIdentity}, if: {github.trusted: block}, unless: {repository.named: block, statement.denies: block}}

  github.trusted:
    - {set: 'condition\.variable|principals\.identifiers', where: {VALUE: github}}

  repository.named:
    - {set: 'condition\.values', where_not: {VALUE: '"(repo:)?\*'}, if: {repository.claimed: block}}
    - set: 'dynamic\.condition'

  repository.claimed:
    - {set: 'condition\.variable', where_not: {VALUE: ':aud"'}}

  statement.denies:
    - {set: 'effect', where: {VALUE: 'deny'}}

  statement.limited:
    - set: 'condition'
    - fact: statement.denies
