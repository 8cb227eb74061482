# Terraform's providers for AWS, Google Cloud and Azure.
languages: [hcl]
facts:
  port.open-to-all:
    - set: 'ingress\.(ipv6_)?cidr_blocks|aws_vpc_security_group_ingress_rule\.[^.]+\.cidr_ipv[46]'
      where: {VALUE: &anywhere '"(0\.0\.0\.0/0|::/0)"'}
      if: {port.private: block}
    - {set: 'aws_security_group_rule\.[^.]+\.(ipv6_)?cidr_blocks', where: {VALUE: *anywhere}, if: {port.private: block, rule.inbound: block}}
    - {set: 'google_compute_firewall\.[^.]+\.source_ranges', where: {VALUE: *anywhere}, if: {port.private: block}, unless: {rule.denies: block}}
    - {set: 'source_address_prefix(es)?', where: {VALUE: '"(\*|internet|0\.0\.0\.0/0)"'}, if: {port.private: block, rule.inbound: block}, unless: {rule.denies: block}}
    - {set: 'authorized_networks\.(content\.)?value|master_authorized_networks_config\.cidr_blocks\.cidr_block|public_access_cidrs|authorized_ip_ranges', where: {VALUE: *anywhere}}
    - {set: '\w*firewall_rule\.[^.]+\.end_ip_address', where: {VALUE: '255\.255\.255\.255'}}
    - {set: 'inbound_rule\.source_addresses|rule\.source_ips', where: {VALUE: *anywhere}, if: {port.private: block}}
    - {set: 'mongodbatlas_project_ip_access_list\.[^.]+\.cidr_block', where: {VALUE: *anywhere}}
    - {set: 'aws_security_group\.[^.]+\.dynamic\.ingress\.content\.cidr_blocks', where: {VALUE: *anywhere}, if: {port.private: block}}
    - {set: 'ingress_with_cidr_blocks|ingress', where: {VALUE: '(?s)^\[.*\b(22|3306|3389|5432|6379|27017|ssh-tcp|postgresql-tcp|mysql-tcp)\b[^}]*0\.0\.0\.0/0'}}
    - {set: '(ingress\.|aws_security_group_rule\.[^.]+\.)cidr_blocks', where: {VALUE: '^\[?var\.(?P<VARIABLE>\w+)'}, if: {port.private: block, variable.open: application}, unless: {rule.outbound: block}, same: VARIABLE}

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
    - {set: 'publicly_accessible', where: {VALUE: '^true$'}, unless: {ingress.listed: application}}
    - {set: 'aws_s3_bucket_public_access_block\.[^.]+\.(block_public_policy|restrict_public_buckets)', where: {VALUE: '^false$'}, where_not: {NAME: *public-on-purpose}}
    - {set: 'aws_(sqs_queue|sns_topic|ecr_repository|secretsmanager_secret)(_policy)?\.[^.]+\.policy', where: {VALUE: 'Principal"?\s*[=:]\s*(\{\s*"?AWS"?\s*[=:]\s*)?"\*"'}, where_not: {VALUE: 'Condition|"Deny"'}}
    - {set: 'aws_iam_policy_document\.[^.]+\.statement\.principals\.identifiers', where: {VALUE: '"\*"'}, where_not: {NAME: *public-on-purpose}, unless: {statement.limited: body}}
    - {set: 'aws_lambda_function_url\.[^.]+\.authorization_type', where: {VALUE: NONE}, where_not: {NAME: 'public|hook|api|site|web'}}
    - {set: 'aws_db_snapshot\.[^.]+\.shared_accounts', where: {VALUE: '"all"'}}
    - {set: 'google_(cloud_run\w*|cloudfunctions2?_function|bigquery_\w+|secret_manager_secret|pubsub_\w+|kms_\w+)_iam_\w+\.[^.]+\.members?', where: {VALUE: '"all(Authenticated)?Users"'}, where_not: {NAME: '\.[\w-]*(public|hook|api|site|web|frontend|app|noauth)[\w-]*\.members?$'}}
    - {set: 'google_storage_(bucket|default_object)_(access_control|acl)\.[^.]+\.(entity|predefined_acl|role_entity)', where: {VALUE: 'all(Authenticated)?Users|public-?read'}, where_not: {NAME: *public-on-purpose}}
    - {set: 'aws_(opensearch|elasticsearch)_domain\w*\.[^.]+\.access_policies|aws_kms_key\.[^.]+\.policy|aws_iam_role\.[^.]+\.assume_role_policy', where: {VALUE: 'Principal"?\s*[=:]\s*(\{\s*"?AWS"?\s*[=:]\s*)?"\*"'}, where_not: {VALUE: 'Condition|"Deny"'}}
    - {set: 'aws_lambda_permission\.[^.]+\.principal', where: {VALUE: '^"(\*|(s3|sns)\.amazonaws\.com)"$'}, unless: {source.named: block}}
    - {set: 'aws_api_?gateway\w*_(method|route)\.[^.]+\.authorization(_type)?', where: {VALUE: NONE, NAME: 'admin|internal|export|delete'}}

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
    - {set: 'policy_arn|managed_policy_arns', where: {VALUE: 'policy/(PowerUserAccess|IAMFullAccess|Amazon(S3|DynamoDB|RDS|EC2)FullAccess|SecretsManagerReadWrite)"'}, where_not: {NAME: *for-admins}}
    - {set: 'policy', where: {VALUE: '(?s)Action"?\s*[=:]\s*(\[[^\]]*)?"((s3|iam|dynamodb|kms|secretsmanager|ssm|sts|ec2|rds|lambda|sqs):\*|iam:PassRole|sts:AssumeRole|secretsmanager:GetSecretValue|s3:(Get|Put|Delete)Object)"[^{}]*Resource"?\s*[=:]\s*\[?\s*"\*"'}, where_not: {NAME: 'admin|break_?glass|kms_key|endpoint|boundary', VALUE: '"Deny"|Condition'}}
    - {set: 'statement\.actions', where: {VALUE: '"((s3|iam|dynamodb|secretsmanager|ssm|sts|ec2|rds|lambda|sqs):\*|iam:PassRole|sts:AssumeRole|secretsmanager:GetSecretValue|s3:(Get|Put|Delete)Object)"'}, where_not: {NAME: 'admin|break_?glass|endpoint|boundary'}, if: {resource.any: block}, unless: {statement.limited: block}}
    - {set: 'google_(project|folder|organization)_iam_(member|binding)\.[^.]+\.role', where: {VALUE: '"roles/(storage\.(admin|objectAdmin)|iam\.(serviceAccount(TokenCreator|Admin|KeyAdmin)|securityAdmin)|resourcemanager\.\w+Admin|secretmanager\.admin)"'}, where_not: {NAME: *for-admins}, unless: {statement.limited: block}}
    - {set: 'azurerm_role_assignment\.[^.]+\.role_definition_name', where: {VALUE: '^"(Contributor|User Access Administrator)"$'}, where_not: {NAME: *for-admins}, if: {scope.subscription: block}}
    - {set: 'google_iam_workload_identity_pool_provider\.[^.]+\.oidc\.issuer_uri', where: {VALUE: 'githubusercontent|gitlab\.com'}, unless: {pool.limited: body}}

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

  variable.open:
    - {set: '^variable\.(?P<VARIABLE>\w+)\.default', where: {VALUE: *anywhere}}

  rule.outbound:
    - {set: 'type', where: {VALUE: egress}}

  source.named:
    - set: 'source_arn|source_account|principal_org_id|function_url_auth_type'

  resource.any:
    - {set: resources, where: {VALUE: '^\[\s*"\*",?\s*\]$'}}

  scope.subscription:
    - {set: scope, where: {VALUE: 'azurerm_subscription\.\w+\.id$|^"/subscriptions/[^/]*"$'}}

  pool.limited:
    - set: attribute_condition

  protection.off:
    - {set: 'storage_encrypted|(at_rest|transit)_encryption_enabled|encrypted|enable_https_traffic_only|https_(traffic_)?only(_enabled)?|ssl_enforcement_enabled|require_ssl', where: {VALUE: '^false$'}}
    - {set: 'aws_cloudtrail\.[^.]+\.enable_logging|aws_guardduty_detector\.[^.]+\.enable', where: {VALUE: '^false$'}}
    - {set: 'metadata_options\.http_tokens', where: {VALUE: optional}}

  ingress.listed:
    - {set: '(ingress|_rule\.[^.]+)\.(cidr_blocks|cidr_ipv4)', if: {port.private: block}, unless: {rule.outbound: block}}  # whose addresses decide, and are judged by themselves
