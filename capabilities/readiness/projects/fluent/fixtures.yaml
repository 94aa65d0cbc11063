- healthy:
    apiVersion: fluentd.fluent.io/v1alpha1
    kind: Fluentd
    metadata: { name: main, generation: 2 }
    spec: { replicas: 1 }
    status:
      state: active
      messages: all valid
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: state is not set
  broken:
    - why: one configuration is invalid
      with: { status: { messages: "Invalid cfgs: shop" } }
      says: shop

- healthy:
    apiVersion: fluentd.fluent.io/v1alpha1
    kind: ClusterFluentdConfig
    metadata: { name: shop, generation: 2 }
    spec: { watchedNamespaces: [shop] }
    status:
      state: valid
  broken:
    - why: it is invalid
      with: { status: { state: invalid } }
      says: invalid

- healthy:
    apiVersion: fluentbit.fluent.io/v1alpha2
    kind: ClusterOutput
    metadata: { name: stdout, generation: 2 }
    spec: { match: "kube.*" }
