id: data/temp-secret-file
title: A temporary file that holds a secret is deleted
severity: medium
cwe: [459, 377, 312]
opens: temp.created
if: {secret.saved: function}
fulfilled: {temp.always-removed: callers, temp.scoped: body}
about: {temp.created: [temp.always-removed]}
labels: {secret.saved: The secret is written at}
subject: temporary secret file in $FUNCTION
action: Delete the file when it has been used, also where that fails.
risk: The secret stays on disk, for whoever reads the machine or its backups.
examples:
  open:
    - files:
        deploy.js: |
          function deploy(config) {
            const file = path.join(os.tmpdir(), "id");
            fs.writeFileSync(file, config.privateKey);
            execFileSync("ssh", ["-i", file, HOST]);
          }
  closed:
    - files:
        deploy.js: |
          function deploy(config) {
            const file = path.join(os.tmpdir(), "id");
            fs.writeFileSync(file, config.privateKey);
            try {
              execFileSync("ssh", ["-i", file, HOST]);
            } finally {
              fs.unlinkSync(file);
            }
          }
