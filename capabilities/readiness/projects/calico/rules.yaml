# Calico's API server offers the same objects under the shorter group.
project: Calico
rules:
  - kinds: NetworkPolicy,GlobalNetworkPolicy,NetworkSet,GlobalNetworkSet,Tier,HostEndpoint,Profile.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg
      commit: "87c15906f2"
    checks: []

  - kinds: StagedNetworkPolicy,StagedGlobalNetworkPolicy,StagedKubernetesNetworkPolicy.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg
      commit: "87c15906f2"
    checks: []

  - kinds: BGPConfiguration,BGPPeer,BGPFilter,IPReservation,IPAMConfig,IPAMConfiguration.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg
      commit: "87c15906f2"
    checks: []

  - kinds: FelixConfiguration,KubeControllersConfiguration,ClusterInformation.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg
      commit: "87c15906f2"
    checks: []

  # A pool that is disabled on purpose is not Allocatable either.
  - kinds: IPPool.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg/controllers/ippool/pool_controller.go
      commit: "87c15906f2"
    checks:
      - when: { has: spec.disabled, in: true }
        else:
          - isIfPresent: Allocatable
    waives:
      status: Only recent releases report on pools, and only through the projectcalico.org API.
      generation: Its status carries no generation.

  - kinds: NetworkPolicy,GlobalNetworkPolicy,NetworkSet,GlobalNetworkSet,Tier,HostEndpoint,Profile.crd.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg
      commit: "87c15906f2"
    checks: []

  - kinds: StagedNetworkPolicy,StagedGlobalNetworkPolicy,StagedKubernetesNetworkPolicy.crd.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg
      commit: "87c15906f2"
    checks: []

  - kinds: BGPConfiguration,BGPPeer,BGPFilter,IPReservation,IPAMConfig,IPAMConfiguration.crd.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg
      commit: "87c15906f2"
    checks: []

  - kinds: FelixConfiguration,KubeControllersConfiguration,ClusterInformation.crd.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg
      commit: "87c15906f2"
    checks: []

  - kinds: IPPool.crd.projectcalico.org
    evidence:
      level: controller
      repository: projectcalico/calico
      path: kube-controllers/pkg/controllers/ippool/pool_controller.go
      commit: "87c15906f2"
    checks:
      - when: { has: spec.disabled, in: true }
        else:
          - isIfPresent: Allocatable
    waives:
      status: Only recent releases report on pools, and only through the projectcalico.org API.
      generation: Its status carries no generation.
