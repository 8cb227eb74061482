# CloudFormation, SAM and the Serverless Framework.
languages: [yaml]
facts:
  port.open-to-all:
    - {set: 'SecurityGroupIngress\.-\.CidrIp(v6)?', where: {VALUE: &anywhere '0\.0\.0\.0/0|::/0'}, if: {ingress.private: block}}
    - {set: 'Properties\.CidrIp(v6)?', where: {VALUE: *anywhere}, if: {ingress.private: block, ingress.declared: body}}

  ingress.private:
    - {set: FromPort, where: {VALUE: '^["'']?(22|23|445|1433|1521|2049|237[569]|3306|3389|5432|5439|5601|5672|5900|6379|9200|11211|27017)\b'}}
    - {set: IpProtocol, where: {VALUE: '-1'}}

  ingress.declared:
    - {set: Type, where: {VALUE: SecurityGroupIngress}}

  store.public:
    - {set: 'Properties\.AccessControl', where: {VALUE: PublicRead}, where_not: {NAME: &public-on-purpose 'public|static|asset|site|www|cdn|web|media|image|docs'}}
    - {set: 'Properties\.PubliclyAccessible', where: {VALUE: 'true'}}
    - {set: '\w*PolicyDocument\.Statement\.-', where: {VALUE: 'Principal:\s*(\{?\s*AWS:\s*)?["'']\*'}, where_not: {NAME: *public-on-purpose, VALUE: 'Condition|Deny'}}
    - {set: 'PublicAccessBlockConfiguration\.(BlockPublicPolicy|RestrictPublicBuckets)', where: {VALUE: 'false'}, where_not: {NAME: *public-on-purpose}}
    - {set: 'Properties\.(FunctionUrlConfig\.)?AuthType', where: {VALUE: NONE}, where_not: {NAME: 'public|hook|api|site|web'}}
    - {set: 'Auth\.Authorizer', where: {VALUE: NONE, NAME: 'admin|internal|export|delete'}}

  role.all-powerful:
    - {set: '(Statement|statements|iamRoleStatements)\.-', where: {VALUE: 'Action:\s*(\[|-)?\s*["'']\*["'']'}, where_not: {VALUE: Deny, NAME: admin}}
    - {set: 'ManagedPolicyArns|Properties\.Policies', where: {VALUE: '\b(AdministratorAccess|PowerUserAccess|IAMFullAccess|Amazon(S3|DynamoDB|RDS|EC2)FullAccess)\b'}, where_not: {NAME: admin}}
    - {set: '(Statement|statements|iamRoleStatements)\.-', where: {VALUE: '(?s)\b((s3|iam|dynamodb|secretsmanager|ssm|sts|ec2|rds|lambda|sqs):\*|iam:PassRole|secretsmanager:GetSecretValue|s3:(Get|Put|Delete)Object).*Resource:\s*(\[|-)?\s*["'']\*["'']'}, where_not: {VALUE: 'Deny|Condition', NAME: admin}}
    - {set: 'AssumeRolePolicyDocument\.Statement\.-', where: {VALUE: '(?s)githubusercontent'}, where_not: {VALUE: ':sub["'']?:\s*(-\s*|\[\s*)?(!\w+ )?["'']?(repo:[^*]|\$|[A-Z])'}}

  protection.off:
    - {set: 'Properties\.(StorageEncrypted|Encrypted|(AtRest|Transit)EncryptionEnabled|IsLogging)', where: {VALUE: '^false$'}}
