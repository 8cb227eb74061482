# The cloud providers' SDKs, and infrastructure that is written as a program: CDK and Pulumi.
facts:
  store.public:
    - {set: 'ACL|predefined_?Acl', where: {VALUE: 'public-?_?read', PLACE: &private 'invoice|export|report|backup|document|receipt|contract|statement|private|resume|passport|kyc|payslip|attachment'}}
    - {call: 'make_?Public', where: {PLACE: *private}}
    - {call: 'storePublicly(As)?', where: {PLACE: *private}}
    - {call: 'store(As)?', where: {ARGS: '["'']public["'']\)$', MATCH: *private}}
    - {set: 'public_?Read_?Access', where: {VALUE: '^true$'}, if: {bucket.private: around}}
    - {set: 'publicly_?Accessible', where: {VALUE: '^true$'}}

  bucket.private:
    - {call: Bucket, where_not: {ARGS: '^\([^{]*(public|static|asset|site|www|cdn|web|media|image|docs)'}}

  port.open-to-all:
    - {call: 'add_?Ingress_?Rule|allow_?From(_?Any_?Ipv4)?', where: {MATCH: '(?s)any_?Ipv[46].*(\b(22|1433|3306|3389|5432|6379|9200|27017)\b|all_?(Traffic|Tcp)|Port\.(SSH|POSTGRES|RDP))'}}
    - call: 'allow_?Default_?Port_?From_?Any_?Ipv4'
      where: {RECEIVER: 'db|database|cluster|redis|cache'}

  role.all-powerful:
    - {call: 'from_?Aws_?Managed_?Policy_?Name', where: {ARGS: 'AdministratorAccess["'']|PowerUserAccess|IAMFullAccess|Amazon(S3|DynamoDB)FullAccess'}, where_not: {PLACE: admin}}
    - {call: PolicyStatement, where: {ARGS: '(?s)actions\s*[:=]\s*\[[^\]]*["''](\w+:)?\*["''].*resources\s*[:=]\s*\[\s*["'']\*["'']'}, where_not: {ARGS: 'DENY|conditions|logs:|xray:'}}
