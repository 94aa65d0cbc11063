- healthy:
    apiVersion: nfd.k8s-sigs.io/v1alpha1
    kind: NodeFeatureRule
    metadata: { name: gpu, generation: 2 }
    spec: { rules: [{ name: gpu }] }

- healthy:
    apiVersion: nfd.kubernetes.io/v1
    kind: NodeFeatureDiscovery
    metadata: { name: nfd, generation: 2 }
    spec: { operand: { servicePort: 12000 } }
    status:
      conditions:
        - { type: Available, status: "True" }
        - { type: Progressing, status: "False" }
        - { type: Degraded, status: "False" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Available
  broken:
    - why: its workers are down
      with:
        {
          status:
            {
              conditions:
                [{ type: Available, status: "False" }, { type: Degraded, status: "True" }],
            },
        }
      says: Degraded

- healthy:
    apiVersion: nfd.openshift.io/v1
    kind: NodeFeatureDiscovery
    status: { conditions: [Available=True, Progressing=False, Degraded=False, Upgradeable=True] }
