- healthy:
    apiVersion: traefik.io/v1alpha1
    kind: IngressRoute
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { entryPoints: [web] }
  alsoHealthy:
    - why: it is of the old group
      with: { apiVersion: traefik.containo.us/v1alpha1 }
