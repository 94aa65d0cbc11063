- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: CloneSet
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 2 }
    status: { observedGeneration: 2, replicas: 2, updatedReadyReplicas: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: a new pod is not ready
      with: { status: { updatedReadyReplicas: 1 } }
      says: "updatedReadyReplicas is 1"

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: SidecarSet
    metadata: { name: shop, generation: 2 }
    status: { observedGeneration: 2, matchedPods: 3, updatedPods: 3, readyPods: 3 }
  broken:
    - why: a pod has the old sidecar
      with: { status: { updatedPods: 2 } }
      says: "updatedPods is 2"
  alsoHealthy:
    - why: no pod matches
      with: { status: { matchedPods: 0, updatedPods: 0, readyPods: 0 } }

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: BroadcastJob
    metadata: { name: shop, generation: 2 }
    status: { phase: completed, desired: 2, succeeded: 2 }
  broken:
    - why: it failed
      with: { status: { phase: failed } }
      state: Failed
      says: "failed"
    - why: a node failed
      with: { status: { succeeded: 1 } }
      says: "succeeded is 1"
  alsoHealthy:
    - why: it never completes
      with: { spec: { completionPolicy: { type: Never } }, status: { phase: running } }
