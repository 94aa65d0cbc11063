- healthy:
    apiVersion: dapr.io/v1alpha1
    kind: Component
    metadata: { name: shop, generation: 2 }
    spec: { type: state.redis, version: v1 }
