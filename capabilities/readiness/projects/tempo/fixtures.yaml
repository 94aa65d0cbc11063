- healthy:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoStack
    metadata: { name: traces, generation: 2 }
    spec: { storageSize: "10Gi" }
    status:
      conditions:
        - { type: Ready, status: "True" }
        - { type: Failed, status: "False" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: pods failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "False" },
                  { type: Failed, status: "True", reason: FailedComponents },
                ],
            },
        }
      says: FailedComponents

- healthy:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoStack
    status:
      {
        components: { ingester: { Ready: [ingester-0] }, gateway: { Ready: [gateway-a] } },
        conditions: [Ready=True:Ready, Pending=False],
      }
  alsoHealthy:
    - why: it has no gateway
      with: { status.components.gateway.Ready: null }
  broken:
    - why: its gateway is not ready
      with: { status.components.gateway.Running: [gateway-b] }
      says: gateway
    - why: its pods are not created yet
      with: { status.components.ingester.Ready: null, status.components.gateway.Ready: null }
      says: no pods

- healthy:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoMonolithic
    spec: { management: Managed }
    status:
      {
        components: { tempo: { Ready: [tempo-0] } },
        conditions: [Pending=False, ConfigurationError=False, Failed=False, Ready=True],
      }
  broken:
    - why: the operator leaves it alone
      with: { spec.management: Unmanaged }
      says: Unmanaged
