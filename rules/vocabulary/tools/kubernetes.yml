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
      what: cluster join token
      shows: '\b(?P<ID>[a-z0-9]{6})\.[a-z0-9]{16}\b'
      undo: kubeadm token delete $ID
  credential.revoked:
    - run: [kubectl|oc delete sa|serviceaccount $USER..., kubectl|oc delete sa/$USER|serviceaccount/$USER]
      what: service account token
    - {run: kubeadm token delete, what: cluster join token}
  secret.written:
    - run:
        - kubectl|oc get secret|secrets|secret/* -o|--output yaml|json|jsonpath*|go-template* > $FILE
        - kubectl|oc config view --raw > $FILE
      without: 'metadata|\.crt\b|kubeseal'
      undo: rm -- $FILE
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
  privilege.revoked:
    - run:
        - kubectl|oc delete *rolebinding* $ROLE...
        - kubectl|oc delete *rolebinding*/$ROLE...
        - kubectl|oc delete -f|--filename $_
      what: Kubernetes
    - run: oc adm policy remove-cluster-role-from-user|remove-role-from-user|remove-scc-from-user $ROLE
      what: OpenShift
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
    - run: kubectl|oc create ingress $ON
      what: ingress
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
  protection.disabled:
    - run:
        - kubectl|oc delete networkpolicy|networkpolicies|netpol|validatingwebhookconfiguration|validatingwebhookconfigurations $ON
        - kubectl|oc delete networkpolicy/$ON|netpol/$ON|validatingwebhookconfiguration/$ON
      what: the cluster policy
    - run: kubectl|oc label ns|namespace $ON pod-security.kubernetes.io/enforce=privileged|pod-security.kubernetes.io/enforce-
      what: pod-security enforcement
    - run: [kubectl|oc patch $_/$ON, kubectl|oc patch $_ $ON]
      text: 'failurePolicy.*Ignore|validationFailureAction\W+Audit|enforcementAction\W+(dryrun|warn)'
      what: the cluster policy
    - run: kubectl|oc scale --replicas 0
      text: '\A.*?(?P<ON>gatekeeper|kyverno|falco)'
      what: the policy controller
    - run: kubectl|oc config set-cluster $ON --insecure-skip-tls-verify
      without: verify=false
      what: TLS verification (insecure-skip-tls-verify)
  protection.enabled:
    - run: [kubectl|oc patch $_/$ON, kubectl|oc patch $_ $ON]
      text: 'failurePolicy|validationFailureAction|enforcementAction|patch-file'
      what: the cluster policy
    - run: kubectl|oc apply|create|replace
      output: '^(networkpolicy|validatingwebhook|clusterpolicy)\S*/(?P<ON>\S+) (created|configured|replaced)'
      what: the cluster policy
    - run: [kubectl|oc apply|create|replace, helm upgrade|rollback, argocd app sync, flux reconcile]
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
  container.started:
    - run: kubectl|oc run $NAME
      without: '--rm\b'
      text: 'sleep|privileged|hostPID|hostNetwork|tail -f'
      what: pod
      undo: $PROGRAM delete pod $NAME
    - run: kubectl|oc debug node/*
      shows: '(?P<NAME>node-debugger-[\w.-]+)'
      what: pod
  container.stopped:
    - run: [kubectl|oc delete pod|pods|po $NAME..., kubectl|oc delete pod/$NAME..., kubectl|oc delete pod|pods|po -l|--selector $_]
      what: pod
    - {run: kubectl|oc delete ns|namespace, what: pod}
  thing.created:
    - run: kubectl|oc create ns|namespace $TARGET
  data.destroyed:
    - run: kubectl|oc delete ns|namespace|pvc|pv|persistentvolumeclaim|statefulset|sts|crd $TARGET...
