# The new database VMs are running, and the one that they replace is gone.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: azure-vms
spec:
  timeout: 30m
  interval: 10s
  targets:
    - azureVM:
        subscriptionId: 00000000-0000-0000-0000-000000000000
        resourceGroup: shop
        names: [db-1, db-2]
        credentialsSecret: azure
    - azureVM:
        subscriptionId: 00000000-0000-0000-0000-000000000000
        resourceGroup: shop
        names: [db-old]
        for: delete
        credentialsSecret: azure
