- healthy:
    apiVersion: coralogix.com/v1beta1
    kind: Alert
    metadata: { name: errors, generation: 2 }
    spec: { priority: p2 }
    status:
      conditions:
        - { type: RemoteSynced, status: "True", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it was refused
      with:
        {
          status:
            { conditions: [{ type: RemoteSynced, status: "False", reason: RemoteUpdateFailed }] },
        }
      says: RemoteUpdateFailed
