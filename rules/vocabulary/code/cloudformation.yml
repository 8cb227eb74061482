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
    - {set: 'PolicyDocument\.Statement\.-', where: {VALUE: 'Principal:\s*(AWS:\s*)?["'']\*'}, where_not: {NAME: *public-on-purpose, VALUE: 'Condition|Deny'}}

  role.all-powerful:
    - {set: '(Statement|statements|iamRoleStatements)\.-', where: {VALUE: 'Action:\s*(\[|-)?\s*["'']\*["'']'}, where_not: {VALUE: Deny, NAME: admin}}
    - {set: 'ManagedPolicyArns|Properties\.Policies', where: {VALUE: '\bAdministratorAccess\b'}, where_not: {NAME: admin}}
