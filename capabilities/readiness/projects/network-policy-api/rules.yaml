project: Network Policy API
rules:
  # Most network plugins write no status. OVN-Kubernetes writes a condition for each zone.
  - kinds: AdminNetworkPolicy,BaselineAdminNetworkPolicy,ClusterNetworkPolicy.policy.networking.k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/network-policy-api
      path: apis/v1alpha1/baselineadminnetworkpolicy_types.go
    checks:
      - named: everyConditionTrue
    waives:
      status: Its status is optional.
