# Waits for a whole namespace: DaemonSets, then Deployments, then pods, each ready on 5 looks in
# a row. Add `minCount: 0` to a target if the namespace may have none of that kind.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: namespace-settles
spec:
  require: InOrder
  timeout: 10m
  interval: 1s
  successThreshold: 5
  targets:
    - name: daemonsets
      resource: { kind: DaemonSet, all: true }
    - name: deployments
      resource: { kind: Deployment, all: true }
    - name: pods
      resource: { kind: Pod, all: true }
