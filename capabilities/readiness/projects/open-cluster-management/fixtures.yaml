- healthy:
    apiVersion: policy.open-cluster-management.io/v1
    kind: Policy
    metadata: { name: quota, generation: 2 }
    spec: { disabled: false }
    status:
      compliant: Compliant
      placement:
        - { placement: prod }
      status:
        - { clustername: east, compliant: Compliant }
  stale:
    - why: a new cluster has not answered
      with: { status: { status: [{ clustername: west }] } }
      says: "status.status[0]"
  broken:
    - why: it is placed nowhere
      with: { status: { compliant: null, status: null } }
      says: no cluster
    - why: it is violated
      with: { status: { compliant: NonCompliant } }
      says: NonCompliant
    - why: it is disabled
      with: { spec: { disabled: true } }
      says: paused

- healthy:
    apiVersion: policy.open-cluster-management.io/v1
    kind: ConfigurationPolicy
    metadata: { name: quota, generation: 2 }
    spec: { remediationAction: enforce }
    status:
      compliant: Compliant
      lastEvaluatedGeneration: 2
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date

- healthy:
    apiVersion: operator.open-cluster-management.io/v1
    kind: Klusterlet
    metadata: { name: klusterlet, generation: 2 }
    spec: { clusterName: east }
    status:
      conditions:
        - { type: Applied, status: "True" }
        - { type: Available, status: "True", observedGeneration: 2 }
        - { type: HubConnectionDegraded, status: "False" }
  broken:
    - why: it cannot reach the hub
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Applied, status: "True" },
                  { type: Available, status: "True" },
                  { type: HubConnectionDegraded, status: "True" },
                ],
            },
        }
      says: HubConnectionDegraded

- healthy:
    apiVersion: policy.open-cluster-management.io/v1beta1
    kind: OperatorPolicy
    status:
      observedGeneration: 2
      compliant: Compliant
      conditions:
        - Compliant=True

- healthy:
    apiVersion: policy.open-cluster-management.io/v1beta1
    kind: PolicySet
    status:
      compliant: Compliant

- healthy:
    apiVersion: cluster.open-cluster-management.io/v1
    kind: ManagedCluster
    status:
      conditions:
        - HubAcceptedManagedCluster=True
        - ManagedClusterJoined=True
        - ManagedClusterConditionAvailable=True

- healthy:
    apiVersion: cluster.open-cluster-management.io/v1beta2
    kind: ManagedClusterSetBinding
    status:
      conditions:
        - Bound=True:ClusterSetBound

- healthy:
    apiVersion: cluster.open-cluster-management.io/v1beta1
    kind: Placement
    status:
      conditions:
        - PlacementMisconfigured=False
        - PlacementSatisfied=True:AllDecisionsScheduled

- healthy:
    apiVersion: work.open-cluster-management.io/v1
    kind: ManifestWork
    status:
      conditions:
        - Applied=True@2
        - Available=True@2

- healthy:
    apiVersion: work.open-cluster-management.io/v1alpha1
    kind: ManifestWorkReplicaSet
    status:
      conditions:
        - PlacementVerified=True
        - ManifestworkApplied=True
        - PlacementRolledOut=True
  broken:
    - why: some clusters are still to come
      with:
        {
          status.conditions:
            [
              PlacementVerified=True,
              ManifestworkApplied=True,
              PlacementRolledOut=False:Progressing,
            ],
        }
      says: PlacementRolledOut

- healthy:
    apiVersion: addon.open-cluster-management.io/v1alpha1
    kind: ManagedClusterAddOn
    status:
      conditions:
        - Available=True
        - Progressing=False:Completed
  broken:
    - why: its configuration is refused while the old agent runs
      with: { status.conditions: [Available=True, Progressing=False:ConfigurationUnsupported] }
      says: ConfigurationUnsupported

- healthy:
    apiVersion: operator.open-cluster-management.io/v1
    kind: ClusterManager
    status:
      observedGeneration: 2
      conditions:
        - Applied=True
        - Progressing=False
        - HubRegistrationDegraded=False@2
        - HubPlacementDegraded=False@2
  broken:
    - why: its pods were not looked at
      with: { status.conditions: [Applied=True] }
      says: not reported yet

- healthy:
    apiVersion: cluster.open-cluster-management.io/v1beta2
    kind: ManagedClusterSet
    status:
      conditions:
        - ClusterSetEmpty=True:NoClusterMatched

- healthy:
    apiVersion: policy.open-cluster-management.io/v1beta1
    kind: PolicySet
    status: { compliant: Compliant, statusMessage: All policies are reporting status }
  broken:
    - why: one of its policies is missing
      with: { status.statusMessage: "Deleted policies: quota" }
      says: does not exist
