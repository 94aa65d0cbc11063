- healthy:
    apiVersion: ingress.v3.haproxy.org/v3
    kind: Backend
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { mode: http }
