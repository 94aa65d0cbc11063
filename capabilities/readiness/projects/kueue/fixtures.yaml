- healthy:
    apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
    metadata: { name: shop, generation: 2 }
    spec: { namespaceSelector: {} }
    status:
      conditions: [{ type: Active, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a flavor is missing
      with: { status: { conditions: [{ type: Active, status: "False", reason: FlavorNotFound }] } }
      says: FlavorNotFound

- healthy:
    apiVersion: kueue.x-k8s.io/v1beta1
    kind: Workload
    metadata: { name: shop, generation: 2 }
    spec: { queueName: shop }
    status:
      conditions: [QuotaReserved=True@2, Admitted=True@2]
  alsoHealthy:
    - why: its job has finished
      with: { status.conditions: [Admitted=True, PodsReady=False, Finished=True:Succeeded] }
  broken:
    - why: its pods have not started
      with: { status.conditions: [Admitted=True, PodsReady=False:WaitForStart] }
      says: WaitForStart
    - why: its job failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Admitted, status: "True" },
                  { type: Finished, status: "True", reason: Failed },
                ],
            },
        }
      state: Failed
      says: Finished=True
    - why: it was evicted
      with:
        {
          status:
            { conditions: [{ type: Admitted, status: "True" }, { type: Evicted, status: "True" }] },
        }
      says: Evicted
