- healthy:
    apiVersion: sqs.services.k8s.aws/v1alpha1
    kind: Queue
    metadata: { name: jobs, generation: 2 }
    spec: { queueName: jobs }
    status: { conditions: [{ type: ACK.ResourceSynced, status: "True" }] }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no ACK.ResourceSynced }
  broken:
    - why: AWS refused the spec
      with:
        {
          status:
            { conditions: [{ type: ACK.Terminal, status: "True", reason: InvalidAttributeValue }] },
        }
      state: Failed
      says: InvalidAttributeValue
    - why: access is denied
      with:
        {
          status:
            {
              conditions:
                [
                  { type: ACK.ResourceSynced, status: "True" },
                  { type: ACK.Recoverable, status: "True", reason: AccessDenied },
                ],
            },
        }
      says: AccessDenied

- healthy:
    apiVersion: services.k8s.aws/v1alpha1
    kind: AdoptedResource
    metadata: { name: jobs, generation: 2 }
    spec: { aws: { nameOrID: jobs } }
    status: { conditions: [{ type: ACK.Adopted, status: "True" }] }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no ACK.Adopted }

- healthy:
    apiVersion: services.k8s.aws/v1alpha1
    kind: FieldExport
    metadata: { name: jobs-url, generation: 2 }
    spec: { to: { kind: configmap, name: jobs } }
  broken:
    - why: its target is missing
      with:
        { status: { conditions: [{ type: ACK.Recoverable, status: "True", reason: NotFound }] } }
      says: NotFound
