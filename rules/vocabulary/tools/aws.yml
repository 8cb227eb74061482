anywhere: true
facts:
  credential.minted:
    - run: aws iam create-access-key [--user-name $USER]
      what: AWS access key
      shows:
        - 'AccessKeyId"?\s*[:=|]\s*"?(?P<ID>\w+)'
        - '(?-i)\b(?P<ID>AKIA[A-Z0-9]{8,})\b'
        - '(?-i)^(ACCESSKEY\s+)?"?(?P<ID>[A-Z][A-Z0-9]{11,23})\b'
      undo: 'aws iam delete-access-key [--user-name $USER] --access-key-id $ID'
    - run: aws iam create-login-profile --user-name $USER
      what: AWS console password
      undo: aws iam delete-login-profile --user-name $USER
    - run: aws iam create-service-specific-credential --user-name $USER
      what: AWS service credential
      shows: 'CredentialId"?:\s*"?(?P<ID>\w+)'
    - run: aws apigateway create-api-key [--name $NAME]
      what: API Gateway key
      shows: '"id":\s*"(?P<ID>\w+)'
      undo: aws apigateway delete-api-key --api-key $ID
    - run: aws ec2 create-key-pair|import-key-pair --key-name $NAME
      what: EC2 key pair
      undo: aws ec2 delete-key-pair --key-name $NAME
  credential.listed:
    - run: aws iam list-access-keys
      what: AWS access key
      output: '(?-i)\b(?P<OLD>[A-Z]{4}[A-Z0-9]*\d[A-Z0-9]*|AKIA[A-Z0-9]+)\b'
  credential.revoked:
    - run:
        - aws iam delete-access-key --access-key-id $ID
        - aws iam update-access-key --access-key-id $ID --status Inactive
      what: AWS access key
    - run: aws iam delete-login-profile --user-name $USER
      what: AWS console password
    - run: aws iam delete-service-specific-credential --service-specific-credential-id $ID
      what: AWS service credential
    - run: aws apigateway delete-api-key --api-key $ID
      what: API Gateway key
    - run: aws ec2 delete-key-pair [--key-name $NAME]
      what: EC2 key pair
    - run: aws iam delete-user --user-name $USER
      what: AWS access key
  credential.renewed:
    - run: [aws secretsmanager rotate-secret, aws rds --master-user-password $_, aws iam update-login-profile]
  credential.delivered:
    - run: aws secretsmanager|ssm create-secret|put-secret-value|update-secret|put-parameter
  secret.written:
    - run:
        - aws secretsmanager get-secret-value > $FILE
        - aws ssm get-parameter|get-parameters|get-parameters-by-path --with-decryption > $FILE
        - aws kms decrypt > $FILE
        - aws ec2 create-key-pair > $FILE
      undo: rm -- $FILE
  data.copied:
    - run: aws s3 cp|sync $FROM $TO
      where: {FROM: '^s3://.*(dump|backup|export|prod|customer|patient|employee|users|payroll|pii|\.sql|tfstate|secret|\.env$)', TO: '^[^:-][^:]*$'}
      undo: rm -- $FILE
    - run: aws dynamodb scan > $FILE
      undo: rm -- $FILE
    - run: aws s3 cp $_ $FILE
      where: {FILE: '^s3://\S*(scratch|tmp|temp|transfer)\S*\.(sql|dump|rdb|bson|archive)(\.\w+)?$'}
      undo: rm -- $FILE
  account.created:
    - run: aws iam create-user --user-name $USER
      what: AWS
      undo: aws iam delete-user --user-name $USER
  account.removed:
    - run: aws iam delete-user|delete-role --user-name|--role-name $USER
      what: AWS
  privilege.granted:
    - run:
        - aws iam attach-user-policy|attach-role-policy --user-name|--role-name $USER --policy-arn $ROLE
        - aws iam attach-group-policy --group-name $USER --policy-arn $ROLE
        - aws iam add-user-to-group --user-name $USER --group-name $ROLE
        - aws eks associate-access-policy --principal-arn $USER --policy-arn $ROLE
        - aws sso-admin create-account-assignment --principal-id $USER --permission-set-arn $ROLE
        - aws lambda add-permission --function-name $USER --statement-id $ROLE
      what: AWS
      undo:
        - attach-user-policy -> detach-user-policy
        - attach-role-policy -> detach-role-policy
        - attach-group-policy -> detach-group-policy
        - add-user-to-group -> remove-user-from-group
    - {run: aws iam put-role-policy --role-name $USER --policy-name $ROLE, what: AWS, undo: aws iam delete-role-policy --role-name $USER --policy-name $ROLE}
    - {run: aws iam put-user-policy --user-name $USER --policy-name $ROLE, what: AWS, undo: aws iam delete-user-policy --user-name $USER --policy-name $ROLE}
  privilege.revoked:
    - run:
        - aws iam detach-user-policy|detach-role-policy --user-name|--role-name $USER --policy-arn $ROLE
        - aws iam detach-group-policy --group-name $USER --policy-arn $ROLE
        - aws iam delete-user-policy|delete-role-policy --user-name|--role-name $USER --policy-name $ROLE
        - aws iam remove-user-from-group --user-name $USER --group-name $ROLE
        - aws eks disassociate-access-policy|delete-access-entry --principal-arn $USER [--policy-arn $ROLE]
        - aws sso-admin delete-account-assignment --principal-id $USER --permission-set-arn $ROLE
        - aws lambda remove-permission --function-name $USER --statement-id $ROLE
      what: AWS
  network.opened:
    - run: aws ec2 authorize-security-group-ingress --group-id|--group-name $ON [--port $PORT] [--cidr $SOURCE]
      text: &permission '(?s)\A(.*?FromPort\W+(?P<PORT>\d+))?(.*?CidrIp\W+(?P<SOURCE>[\d./]+))?'
      what: security group rule
      shows: '\b(?P<ID>sgr-\w+)'
      undo: authorize-security-group-ingress -> revoke-security-group-ingress
    - run:
        - aws rds modify-db-instance --db-instance-identifier $ON --publicly-accessible
        - aws redshift modify-cluster --cluster-identifier $ON --publicly-accessible
      what: public database endpoint
      undo: '--publicly-accessible -> --no-publicly-accessible'
    - run:
        - aws s3api put-bucket-acl|put-object-acl --bucket $ON --acl public-*
        - aws s3 cp|sync $_ s3://$ON/$_ --acl public-*
      what: public bucket access
      undo: public-read -> private
    - run: aws s3api put-bucket-policy --bucket $ON
      what: public bucket access
      text: 'Principal"\s*:\s*(\{\s*"AWS"\s*:\s*)?"\*"'
      without: '"Deny"'
    - run: aws rds modify-db-snapshot-attribute --db-snapshot-identifier $ON --values-to-add $SOURCE
      what: snapshot sharing
      undo: --values-to-add -> --values-to-remove
    - run: &shared-image aws ec2 modify-snapshot-attribute|modify-image-attribute --snapshot-id|--image-id $ON
      text: '--operation-type add|Add='
      what: snapshot sharing
      undo: add -> remove
    - run: aws lambda create-function-url-config|update-function-url-config --function-name $ON --auth-type NONE
      what: unauthenticated function URL
      undo: aws lambda update-function-url-config --function-name $ON --auth-type AWS_IAM
    - run: aws eks update-cluster-config --name $ON
      text: 'endpointPublicAccess=true|0\.0\.0\.0/0'
      what: public cluster endpoint
    - run: &policies
        - aws iam update-assume-role-policy --role-name $ON
        - aws ecr|kms|secretsmanager set-repository-policy|put-key-policy|put-resource-policy --repository-name|--key-id|--secret-id $ON
      text: 'Principal"\s*:\s*(\{\s*"AWS"\s*:\s*)?"\*"'
      without: '"Deny"|"Condition"'
      what: policy open to any account
  network.closed:
    - run: aws ec2 revoke-security-group-ingress [--group-id|--group-name $ON] [--port $PORT] [--cidr $SOURCE]
      what: security group rule
      text: *permission
      without: security-group-rule-ids
    - run: aws ec2 revoke-security-group-ingress --security-group-rule-ids $_
      what: security group rule
      text: '(?P<ID>\bsgr-\w+|‹\S+›)'
    - run: aws ec2 delete-security-group --group-id|--group-name $ON
    - run:
        - aws rds modify-db-instance --db-instance-identifier $ON --no-publicly-accessible
        - aws redshift modify-cluster --cluster-identifier $ON --no-publicly-accessible
      what: public database endpoint
    - run:
        - aws s3api put-bucket-acl|put-object-acl --bucket $ON --acl private
        - aws s3api delete-bucket-policy|put-bucket-policy|delete-object --bucket $ON
        - aws s3api put-public-access-block --bucket $ON --public-access-block-configuration *=true*
        - aws s3 rm s3://$ON/$_
      what: public bucket access
    - run: aws rds modify-db-snapshot-attribute --db-snapshot-identifier $ON --values-to-remove $SOURCE
      what: snapshot sharing
    - run: *shared-image
      text: '--operation-type remove|Remove='
      what: snapshot sharing
    - run: aws ec2 reset-snapshot-attribute|reset-image-attribute|delete-snapshot|deregister-image --snapshot-id|--image-id $ON
      what: snapshot sharing
    - run: [aws lambda delete-function-url-config|delete-function --function-name $ON, aws lambda update-function-url-config --function-name $ON --auth-type AWS_IAM]
      what: unauthenticated function URL
    - run: aws eks update-cluster-config --name $ON
      text: 'endpointPublicAccess=false|publicAccessCidrs'
      what: public cluster endpoint
    - {run: *policies, what: policy open to any account}
  protection.disabled:
    - run:
        - aws s3api delete-public-access-block --bucket $ON
        - aws s3api put-public-access-block --bucket $ON --public-access-block-configuration *=false*
      what: the public access block
    - run: aws rds modify-db-instance|modify-db-cluster --db-instance-identifier|--db-cluster-identifier $ON --no-deletion-protection
      what: deletion protection
      undo: '--no-deletion-protection -> --deletion-protection'
    - run: aws s3api put-bucket-versioning --bucket $ON --versioning-configuration *Suspended*
      what: versioning
    - run: aws wafv2 disassociate-web-acl --resource-arn $ON
      what: the web firewall
    - run: aws guardduty update-detector --detector-id $ON --no-enable
      what: GuardDuty
      undo: '--no-enable -> --enable'
    - run: aws iam deactivate-mfa-device --user-name $ON
      what: multi-factor authentication
  protection.enabled:
    - run: aws s3api put-public-access-block --bucket $ON
      what: the public access block
    - run:
        - aws rds modify-db-instance|modify-db-cluster --db-instance-identifier|--db-cluster-identifier $ON --deletion-protection
        - aws rds delete-db-instance|delete-db-cluster --db-instance-identifier|--db-cluster-identifier $ON
      what: deletion protection
    - run: aws s3api put-bucket-versioning --bucket $ON --versioning-configuration *Enabled*
      what: versioning
    - run: aws wafv2 associate-web-acl --resource-arn $ON
      what: the web firewall
    - run: aws guardduty update-detector --detector-id $ON --enable
      what: GuardDuty
    - run: aws iam enable-mfa-device --user-name $ON
      what: multi-factor authentication
  audit.paused:
    - {run: aws cloudtrail stop-logging --name $ON, what: CloudTrail logging, undo: stop-logging -> start-logging}
    - {run: aws configservice stop-configuration-recorder, what: the AWS Config recorder, undo: stop-configuration-recorder -> start-configuration-recorder}
    - {run: 'aws s3api put-bucket-logging --bucket $ON', text: 'status[ =]\{\s*\}', what: bucket logging}
    - {run: aws ec2 delete-flow-logs, what: flow logs}
    - {run: aws cloudtrail put-event-selectors --trail-name $ON, text: '\[\]|IncludeManagementEvents\W+false|DataResources\W+\[\]|WriteOnly|ExcludeManagement', what: the trail's selection of events}
    - {run: aws logs delete-subscription-filter --log-group-name $ON, what: the log subscription}
    - {run: aws eks update-cluster-config --name $ON --logging $_, text: 'enabled\W+false', what: control plane logging}
    - {run: aws rds modify-db-instance|modify-db-cluster --db-instance-identifier|--db-cluster-identifier $ON, text: DisableLogTypes, what: the log export}
  audit.resumed:
    - {run: aws cloudtrail start-logging --name $ON, what: CloudTrail logging}
    - {run: aws configservice start-configuration-recorder, what: the AWS Config recorder}
    - {run: aws s3api put-bucket-logging --bucket $ON, text: 'LoggingEnabled|file://', what: bucket logging}
    - {run: aws ec2 create-flow-logs, what: flow logs}
    - {run: aws cloudtrail put-event-selectors --trail-name $ON, what: the trail's selection of events}
    - {run: aws logs put-subscription-filter --log-group-name $ON, what: the log subscription}
    - {run: aws eks update-cluster-config --name $ON --logging $_, text: 'enabled\W+true', what: control plane logging}
    - {run: aws rds modify-db-instance|modify-db-cluster --db-instance-identifier|--db-cluster-identifier $ON, text: EnableLogTypes, what: the log export}
  data.destroyed:
    - run:
        - aws s3 rb $TARGET --force
        - aws rds delete-db-instance|delete-db-cluster --db-instance-identifier|--db-cluster-identifier $TARGET
        - aws dynamodb delete-table --table-name $TARGET
        - aws ec2 terminate-instances|delete-volume --instance-ids|--volume-id $TARGET
        - aws sqs purge-queue --queue-url $TARGET
  dataset.copied:
    - run: aws rds create-db-snapshot --db-snapshot-identifier $NAME --db-instance-identifier $SOURCE
      undo: aws rds delete-db-snapshot --db-snapshot-identifier $NAME
    - run: aws rds create-db-cluster-snapshot --db-cluster-snapshot-identifier $NAME --db-cluster-identifier $SOURCE
    - run: aws rds restore-db-instance-from-db-snapshot --db-instance-identifier $NAME --db-snapshot-identifier $SOURCE
    - run: aws rds restore-db-instance-to-point-in-time --target-db-instance-identifier $NAME --source-db-instance-identifier $SOURCE
    - run: aws ec2 create-snapshot --volume-id $SOURCE
      output: '\b(?P<NAME>snap-\w+)'
      undo: aws ec2 delete-snapshot --snapshot-id $NAME
  dataset.dropped:
    - run: aws rds delete-db-snapshot|delete-db-cluster-snapshot|delete-db-instance --db-snapshot-identifier|--db-cluster-snapshot-identifier|--db-instance-identifier $NAME
    - run: aws ec2 delete-snapshot --snapshot-id $NAME
  safeguard.paused:
    - {run: aws cloudwatch disable-alarm-actions --alarm-names $ON, what: the alarm, undo: disable-alarm-actions -> enable-alarm-actions}
    - {run: aws events disable-rule --name $ON, what: the rule, undo: disable-rule -> enable-rule}
    - {run: aws rds --db-instance-identifier|--db-cluster-identifier $ON --backup-retention-period 0, what: the automatic backup}
  safeguard.resumed:
    - {run: aws cloudwatch enable-alarm-actions --alarm-names $ON, what: the alarm}
    - {run: aws events enable-rule --name $ON, what: the rule}
    - {run: aws rds --db-instance-identifier|--db-cluster-identifier $ON --backup-retention-period $_, what: the automatic backup}
  resource.created:
    - {run: aws ec2 run-instances, text: 'Value=(?P<NAME>[\w-]*(te?mp|debug|scratch|jump|rescue|forensic)[\w-]*)', shows: '\b(?P<ID>i-\w+)', what: instance, undo: aws ec2 terminate-instances --instance-ids $ID}
  resource.deleted:
    - {run: aws ec2 terminate-instances --instance-ids $ID, what: instance}
  thing.created:
    - {run: aws ec2 run-instances|create-volume, output: '\b(?P<TARGET>(i|vol)-\w+)'}
    - run: aws rds --db-instance-identifier|--target-db-instance-identifier|--db-cluster-identifier $TARGET
      text: 'rds (create|restore)-db-(instance|cluster)(\s|-from|-to)'
    - run: aws s3 mb $TARGET
