- healthy:
    apiVersion: crd.k8s.amazonaws.com/v1alpha1
    kind: ENIConfig
    metadata: { name: shop, generation: 2 }
    spec: { subnet: subnet-0abc }
