- healthy:
    apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: { name: gateway, generation: 2 }
    spec: { mode: deployment, replicas: 2, image: "collector:2" }
    status:
      version: "0.130.0"
      image: "collector:2"
      scale: { statusReplicas: "2/2" }
  stale:
    - why: it was scaled up
      with: { spec: { replicas: 3 } }
      says: wanted 3
    - why: its image was changed
      with: { spec: { image: "collector:3" } }
      says: "collector:3"
    - why: it is not reconciled yet
      with: { status: null }
      says: not set
  broken:
    - why: a pod is down
      with: { status: { scale: { statusReplicas: "1/2" } } }
      says: "1/2"
    - why: its DaemonSet has no pods yet
      with: { spec: { mode: daemonset }, status: { scale: { statusReplicas: "0/0" } } }
      says: "0/0"
  alsoHealthy:
    - why: it is scaled to zero
      with: { spec: { replicas: 0 }, status: { scale: { statusReplicas: "0/0" } } }
    - why: an autoscaler sets the count
      with:
        { spec: { autoscaler: { maxReplicas: 9 } }, status: { scale: { statusReplicas: "5/5" } } }
    - why: it is a sidecar
      with: { spec: { mode: sidecar }, status: { scale: null, image: null } }
    - why: the operator does not count a DaemonSet
      with: { spec: { mode: daemonset }, status: { scale: null } }

- healthy:
    apiVersion: opentelemetry.io/v1alpha1
    kind: Instrumentation
    metadata: { name: default, generation: 2 }
    spec: { propagators: [tracecontext] }

- healthy:
    apiVersion: opentelemetry.io/v1alpha1
    kind: TargetAllocator
    status: { version: "0.130.0" }
