- healthy:
    apiVersion: provisioning.cattle.io/v1
    kind: Cluster
    metadata: { name: edge, generation: 2 }
    spec: { kubernetesVersion: "v1.31.2+rke2r1" }
    status:
      ready: true
      observedGeneration: 2
      conditions:
        - { type: Ready, status: "True" }
        - { type: Updated, status: "True" }
        - { type: Stalled, status: "False" }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
  broken:
    - why: it is upgrading
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Updated, status: Unknown, reason: Waiting },
                ],
            },
        }
      says: Updated=Unknown

- healthy:
    apiVersion: management.cattle.io/v3
    kind: Cluster
    status:
      {
        conditions:
          [
            Pending=True,
            Waiting=True,
            Provisioned=True,
            NoDiskPressure=True,
            Connected=True,
            Ready=True,
          ],
      }
  broken:
    - why: an imported cluster is upgrading
      with: { status.conditions: [Ready=True, Upgraded=Unknown] }
      says: Upgraded
