- healthy:
    apiVersion: cilium.io/v1alpha1
    kind: TracingPolicy
    metadata: { name: connect, generation: 2 }
    spec: { kprobes: [{ call: tcp_connect }] }
