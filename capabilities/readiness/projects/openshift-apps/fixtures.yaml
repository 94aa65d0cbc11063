- healthy:
    apiVersion: apps.openshift.io/v1
    kind: DeploymentConfig
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 2 }
    status:
      {
        observedGeneration: 2,
        replicas: 2,
        availableReplicas: 2,
        updatedReplicas: 2,
        conditions:
          [
            { type: Available, status: "True" },
            { type: Progressing, status: "True", reason: NewReplicationControllerAvailable },
          ],
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: it is rolling out
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "True" },
                  { type: Progressing, status: "True", reason: ReplicationControllerUpdated },
                ],
            },
        }
      says: "ReplicationControllerUpdated"
    - why: its pods are old
      with: { status: { updatedReplicas: 0 } }
      says: "updatedReplicas is 0"
  alsoHealthy:
    - why: it is scaled to zero
      with:
        {
          spec: { replicas: 0 },
          status:
            {
              replicas: 0,
              availableReplicas: 0,
              updatedReplicas: 0,
              conditions: [{ type: Available, status: "False" }],
            },
        }

- healthy:
    apiVersion: image.openshift.io/v1
    kind: ImageStream
    metadata: { name: shop, generation: 2 }
    spec: { tags: [{ name: v1, generation: 2, from: { kind: DockerImage, name: shop } }] }
    status: { tags: [{ tag: v1, items: [{ generation: 2 }] }] }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "no image yet"
    - why: a tag was changed
      with: { status: { tags: [{ tag: v1, items: [{ generation: 1 }] }] } }
      says: "since it changed"
  broken:
    - why: an import failed
      with:
        {
          status:
            {
              tags:
                [
                  {
                    tag: v1,
                    conditions: [{ type: ImportSuccess, status: "False", reason: NotFound }],
                  },
                ],
            },
        }
      says: "NotFound"
  alsoHealthy:
    - why: it awaits a first build
      with: { spec: { tags: null }, status: null }

- healthy:
    apiVersion: build.openshift.io/v1
    kind: Build
    status:
      { phase: Complete, conditions: [New=False, Pending=False, Running=False, Complete=True] }

- healthy:
    apiVersion: template.openshift.io/v1
    kind: TemplateInstance
    status: { conditions: [Ready=True:Created] }
