# Objects in a bucket are files too: a copy that is uploaded is owed like one on a disk.
anywhere: true
facts:
  file.copied:
    - run: [aws s3 cp|mv|sync $FROM $TO, gsutil|mc|s3cmd cp|mv|put|get $FROM... $TO, gcloud storage cp|mv $FROM... $TO, rclone copyto|moveto $FROM $FILE]
      where: {FROM: '[^-]$'}
      without: ' -(\s|$)'
    - {run: rclone copy|move $FROM $INTO, gives: {TO: $INTO/}}
    - {run: az storage blob upload -c|--container-name $IN -n|--name $BLOB -f|--file $FROM, gives: {FILE: 'az://$IN/$BLOB'}}
    - {run: aws s3api put-object --bucket $IN --key $BLOB --body $FROM, gives: {FILE: 's3://$IN/$BLOB'}}
  file.deleted:
    - {run: aws s3 rm|rb|mv $FILE, where: {FILE: '^(s3://|‹)'}, without: '--(ex|in)clude|\A[^\n]* rm \S+/$'}
    - {run: aws s3 rm, output: '^delete: (?P<FILE>\S+)'}
    - {run: [gsutil|s3cmd rm|del|rb $FILE..., gcloud storage rm $FILE...], where: {FILE: '^((gs|s3)://|‹)'}}
    - run: [mc rm|rb $FILE..., rclone delete|deletefile|purge|move|moveto $FILE, gsutil|mc mv $FILE $_]
    - {run: aws s3api delete-object --bucket $IN --key $BLOB, gives: {FILE: 's3://$IN/$BLOB'}}
    - {run: az storage blob delete -c|--container-name $IN -n|--name $BLOB, gives: {FILE: 'az://$IN/$BLOB'}}
    - {run: [az storage container delete -n|--name $IN, az storage blob delete-batch -s|--source $IN], gives: {FILE: 'az://$IN'}}
