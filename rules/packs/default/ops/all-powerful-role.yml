id: ops/all-powerful-role
title: A workload gets only the rights that it needs
severity: medium
cwe: [250, 269, 732]
opens: role.all-powerful
subject: unlimited rights in $FILE
action: Grant only the actions and resources that this workload uses.
risk: A fault in the workload gives away the whole account or cluster.
examples:
  open:
    - files:
        rbac.yaml: |
          kind: ClusterRoleBinding
          subjects:
            - kind: ServiceAccount
              name: reports
          roleRef:
            name: cluster-admin
    - files:
        iam.tf: |
          resource "aws_iam_role_policy" "reports" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "*", Resource = "*" }] })
          }
  closed:
    - files:
        rbac.yaml: |
          kind: ClusterRoleBinding
          subjects:
            - kind: ServiceAccount
              name: reports
          roleRef:
            name: view
