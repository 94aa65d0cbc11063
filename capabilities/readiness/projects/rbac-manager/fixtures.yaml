- healthy:
    apiVersion: rbacmanager.reactiveops.io/v1beta1
    kind: RBACDefinition
    metadata: { name: shop, generation: 1 }
    rbacBindings: [{ name: readers, clusterRoleBindings: [{ clusterRole: view }] }]
