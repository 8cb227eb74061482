anywhere: true
options:
  kubectl|oc: >-
    -n --namespace --context --kubeconfig -o --output -l --selector -f --filename -c --container -p --patch --type
    --name --port --target-port --address --image --restart --user --group --serviceaccount --role --clusterrole
    --duration --replicas --timeout --grace-period --from --from-file --from-literal --as -z --field-selector
facts:
  credential.minted:
    - run: kubectl|oc create token $USER --duration $_
      without: 'duration[= ](\d{1,4}s|\d{1,2}m|1h)\b'
      what: service account token
    - run: kubeadm token create
      what: cluster join (bootstrap) token
      shows: '\b(?P<ID>[a-z0-9]{6})\.[a-z0-9]{16}\b|^(?P<ID_2>[a-z0-9]{6})$'
      undo: kubeadm token delete $ID
    - run: kubectl|oc apply|create
      words: [token]
      text: '(?s)kind:\s*Secret.*?\bname:\s*(?P<NAME>[\w.-]+).*service-account-token'
      what: token secret
      undo: $PROGRAM delete secret $NAME
    - {run: kubectl|oc create secret generic $NAME --type *service-account-token, what: token secret}
  credential.revoked:
    - run: [kubectl|oc delete sa|serviceaccount $USER..., kubectl|oc delete sa/$USER|serviceaccount/$USER]
      what: service account token
    - {run: kubeadm token delete, text: 'delete (?P<ID>[a-z0-9]{6}|‹\S+›)', what: cluster join (bootstrap) token}
    - run: [kubectl|oc delete secret|secrets bootstrap-token-$ID..., kubectl|oc delete secret/bootstrap-token-$ID...]
      text: '\bkube-system\b'
      what: cluster join (bootstrap) token
    - {run: [kubectl|oc delete secret|secrets $NAME..., kubectl|oc delete secret/$NAME..., kubectl|oc delete sa|serviceaccount|ns|namespace], what: token secret}
  secret.written:
    - run:
        - kubectl|oc get secret|secrets|secret/* -o|--output yaml|json|jsonpath*|go-template* > $FILE
        - kubectl|oc config view --raw > $FILE
      without: 'metadata|\.crt\b|kubeseal'
      undo: rm -- $FILE
    - {run: [az aks get-credentials -f|--file $FILE, aws eks update-kubeconfig --kubeconfig $FILE], text: '--admin', undo: rm -- $FILE}
  data.copied:
    - run: etcdctl ... snapshot save $FILE
  file.copied:
    - run: kubectl|oc cp $FROM $TO
  file.deleted:
    - run: kubectl|oc delete pod|pods|po $POD
      gives: {FILE: '$POD:/'}
  privilege.granted:
    - run: kubectl|oc create clusterrolebinding|rolebinding $ROLE --clusterrole|--role $GRANTED --user|--serviceaccount|--group $USER
      text: '(?P<KIND>\b(cluster)?rolebinding) '
      what: Kubernetes
      undo: $PROGRAM delete $KIND $ROLE
    - run: oc adm policy add-cluster-role-to-user|add-role-to-user|add-scc-to-user $ROLE
      what: OpenShift
    - run: kubectl|oc apply|create
      words: [clusterrolebinding]
      text: '(?s)kind:\s*ClusterRoleBinding\s+metadata:\W+name:\s*(?P<ROLE>[\w.:-]+).*(?P<GRANTED>cluster-admin)'
      what: Kubernetes
      undo: $PROGRAM delete clusterrolebinding $ROLE
    - run: kubectl|oc apply|create
      words: [rolebinding, clusterrolebinding]
      text: '(?s)kind:\s*\w*RoleBinding\s+metadata:\W+name:\s*(?P<ROLE>[\w.:-]+)'
      without: cluster-admin
      what: Kubernetes
    - {run: kubectl|oc patch clusterrole|role|clusterrolebinding|rolebinding $ROLE, text: '"add"', what: Kubernetes}
  privilege.revoked:
    - run:
        - kubectl|oc delete *rolebinding* $ROLE...
        - kubectl|oc delete *rolebinding*/$ROLE...
      what: Kubernetes
    - {run: kubectl|oc delete, output: '^\w*rolebinding\S* "(?P<ROLE>[^"]+)" deleted', what: Kubernetes}
    - {run: kubectl|oc delete -f|--filename $_, output: '\A\s*\z', gives: {ROLE: ‹manifest›}, what: Kubernetes}
    - run: oc adm policy remove-cluster-role-from-user|remove-role-from-user|remove-scc-from-user $ROLE
      what: OpenShift
    - {run: kubectl|oc patch clusterrole|role|clusterrolebinding|rolebinding $ROLE, text: '"remove"', what: Kubernetes}
  network.opened:
    - run: kubectl|oc expose --name $ON --type LoadBalancer|NodePort [--port $PORT]
      what: exposed service
      undo: $PROGRAM delete service $ON
    - run:
        - kubectl|oc expose $_ $ON --type LoadBalancer|NodePort [--port $PORT]
        - kubectl|oc expose $_/$ON --type LoadBalancer|NodePort [--port $PORT]
      without: '--name\b'
      what: exposed service
      undo: $PROGRAM delete service $ON
    - run: [kubectl|oc patch svc|service $ON, kubectl|oc patch svc/$ON|service/$ON]
      text: LoadBalancer|NodePort
      without: ClusterIP
      what: exposed service
      undo: LoadBalancer -> ClusterIP
    - run: kubectl|oc create ingress $ON
      what: ingress
      undo: $PROGRAM delete ingress $ON
    - run: kubectl|oc apply|create
      words: [networkpolicy]
      text: '(?s)kind:\s*NetworkPolicy.*?\bname:\s*(?P<ON>[\w.-]*(te?mp|debug|allow-all)[\w.-]*)'
      what: network policy
  network.closed:
    - run: kubectl|oc delete $KIND $ON...
      where: {KIND: '(^|,)(svc|services?|all)(,|$)'}
      what: exposed service
    - run: kubectl|oc delete $KIND $ON...
      where: {KIND: '(^|,)ing(ress(es)?)?([,.]|$)'}
      what: ingress
    - {run: kubectl|oc delete ... svc/$ON|service/$ON|services/$ON..., what: exposed service}
    - {run: kubectl|oc delete ... ing/$ON|ingress/$ON|ingresses/$ON..., what: ingress}
    - run: [kubectl|oc patch svc|service $ON, kubectl|oc patch svc/$ON|service/$ON]
      text: ClusterIP
      what: exposed service
    - run: kubectl|oc apply|replace
      output: '^service/(?P<ON>\S+) (configured|replaced)'
      what: exposed service
    - {run: [kubectl|oc delete networkpolicy|networkpolicies|netpol $ON..., kubectl|oc delete netpol/$ON|networkpolicy/$ON], what: network policy}
  protection.disabled:
    - run:
        - kubectl|oc delete networkpolicy|networkpolicies|netpol|validatingwebhookconfiguration|validatingwebhookconfigurations $ON
        - kubectl|oc delete networkpolicy/$ON|netpol/$ON|validatingwebhookconfiguration/$ON
      what: the cluster policy
    - run: kubectl|oc label ns|namespace $ON pod-security.kubernetes.io/enforce=privileged|pod-security.kubernetes.io/enforce-
      what: pod-security enforcement
    - run: [kubectl|oc patch $_/$ON, kubectl|oc patch $_ $ON]
      text: 'failurePolicy.*Ignore|validationFailureAction\W+Audit|enforcementAction\W+(dryrun|warn)|mode\W+(PERMISSIVE|DISABLE)|podSelector\W+.*none'
      what: the cluster policy
      undo: [Ignore -> Fail, PERMISSIVE -> STRICT]
    - run: kubectl|oc scale --replicas 0
      text: '\A.*?(?P<ON>gatekeeper|kyverno|falco)'
      what: the policy controller
    - run: kubectl|oc config set-cluster $ON --insecure-skip-tls-verify
      without: verify=false
      what: TLS verification (insecure-skip-tls-verify)
  protection.enabled:
    - run: [kubectl|oc patch $_/$ON, kubectl|oc patch $_ $ON]
      text: 'failurePolicy|validationFailureAction|enforcementAction|mode\W+STRICT|patch-file'
      what: the cluster policy
    - run: kubectl|oc apply|create|replace
      output: '^(networkpolicy|validatingwebhook|clusterpolicy)\S*/(?P<ON>\S+) (created|configured|replaced)'
      what: the cluster policy
    - run: [kubectl|oc apply|create|replace, helm upgrade|rollback, argocd app sync, flux reconcile]
      gives: {ON: ‹manifest…·›}
      output: '\A\s*\z|STATUS: deployed|Synced|applied revision'
      what: the cluster policy
    - run:
        - kubectl|oc label ns|namespace $ON pod-security.kubernetes.io/enforce=$_
        - kubectl|oc label $_/$ON pod-security.kubernetes.io/enforce=$_
      what: pod-security enforcement
    - run: kubectl|oc scale
      text: '\A.*?(?P<ON>gatekeeper|kyverno|falco)'
      what: the policy controller
    - run: [kubectl|oc config set-cluster $ON, kubectl|oc config unset *insecure-skip-tls-verify]
      text: 'insecure-skip|certificate-authority'
      what: TLS verification (insecure-skip-tls-verify)
  process.started:
    - run: kubectl|oc port-forward $_ $PORTS &
      text: '\A(.*? (?P<PORT>\d{2,5})(:\w+)?( |$))?'
      what: port-forward
      undo: [kill $PID, pkill -f $COMMAND]
    - run: kubectl|oc proxy [-p|--port $PORT] &
      what: API proxy
      undo: [kill $PID, pkill -f $COMMAND]
  container.started:
    - run: kubectl|oc run $NAME
      without: '--rm\b'
      text: 'sleep|privileged|hostPID|hostNetwork|tail -f|socat|netshoot|--port'
      what: pod
      undo: $PROGRAM delete pod $NAME
    - {run: kubectl|oc debug --copy-to $NAME, what: pod, undo: $PROGRAM delete pod $NAME}
    - run: kubectl|oc debug node/*
      shows: '(?P<NAME>node-debugger-[\w.-]+)'
      what: pod
      undo: $PROGRAM delete pod $NAME
    - run: kubectl|oc apply|create
      words: [pod, daemonset]
      text: '(?s)kind"?:\s*"?(Pod|DaemonSet)\b.*?\bname"?:\s*"?(?P<NAME>[\w.-]+).*(privileged\W+true|host(PID|Network)\W+true|hostPath|sleep|socat|netshoot)'
      what: pod
  container.stopped:
    - run: [kubectl|oc delete pod|pods|po $NAME..., kubectl|oc delete pod/$NAME...]
      what: pod
    - {run: kubectl|oc delete pod|pods|po -l|--selector $_, output: '\A\s*\z', gives: {NAME: ‹selected…·›}, what: pod}
    - {run: kubectl|oc delete ns|namespace $VIA, what: pod}
    - {run: kubectl|oc delete, output: '^(pod|daemonset\S*) "(?P<NAME>[\w.-]+)" (force )?deleted', what: pod}
  thing.created:
    - run: kubectl|oc create ns|namespace $TARGET
    - {run: kubectl|oc apply|create, output: '^\S+/(?P<TARGET>\S+) created'}
  data.destroyed:
    - run: kubectl|oc delete ns|namespace|pvc|pv|persistentvolumeclaim|statefulset|sts|crd $TARGET...
  safeguard.paused:
    - {run: &scheduled [kubectl|oc patch cronjob|cj|schedule $ON, kubectl|oc patch cronjob/$ON], where: {ON: 'backup|snapshot|scan|rotat|audit|purge|retention|cert|expir|revo'}, text: '(suspend|paused)\W+true', what: the scheduled job, undo: 'true -> false'}
  safeguard.resumed:
    - {run: *scheduled, text: '(suspend|paused)\W+(false|null)', what: the scheduled job}
