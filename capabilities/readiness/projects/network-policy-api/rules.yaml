project: Network Policy API
rules:
  # Most network plugins write no status. OVN-Kubernetes writes a condition for each zone.
  - kinds: AdminNetworkPolicy,BaselineAdminNetworkPolicy,ClusterNetworkPolicy.policy.networking.k8s.io
    evidence:
      level: controller
      repository: ovn-kubernetes/ovn-kubernetes
      path: go-controller/pkg/ovn/controller/admin_network_policy/status.go
      commit: "031b5e4759"
    checks:
      - named: everyConditionTrue
    waives:
      status: Most network plugins enforce a policy without reporting on it.
