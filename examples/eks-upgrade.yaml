# A cluster upgrade has succeeded, and then its workers are at the new version.
# The cluster is ACTIVE before an update starts and after one fails, so follow the update itself.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: eks-upgrade
spec:
  timeout: 1h
  interval: 30s
  require: InOrder
  targets:
    - eks:
        region: eu-west-1
        cluster: shop
        updateId: 0b8c2c2e-5f0a-4c59-9c1e-3d7e1f6a2b44
        credentialsSecret: aws
    - eks:
        region: eu-west-1
        cluster: shop
        nodegroup: workers
        version: "1.34"
        credentialsSecret: aws
