- healthy:
    apiVersion: k8s.cni.cncf.io/v1
    kind: NetworkAttachmentDefinition
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { config: '{"type":"macvlan"}' }
