# Calico's API server offers the same objects under the shorter group.
project: Calico
rules:
  - kinds: NetworkPolicy,GlobalNetworkPolicy,NetworkSet,GlobalNetworkSet,Tier,HostEndpoint,Profile.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks: []

  - kinds: StagedNetworkPolicy,StagedGlobalNetworkPolicy,StagedKubernetesNetworkPolicy.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks: []

  - kinds: BGPConfiguration,BGPPeer,BGPFilter,IPReservation,IPAMConfig,IPAMConfiguration.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks: []

  - kinds: FelixConfiguration,KubeControllersConfiguration,ClusterInformation.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks: []

  # A pool that is disabled on purpose is not Allocatable either.
  - kinds: IPPool.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks:
      - when: { has: spec.disabled, in: true }
        else:
          - isIfPresent: Allocatable
    waives:
      status: Its status is optional.

  - kinds: NetworkPolicy,GlobalNetworkPolicy,NetworkSet,GlobalNetworkSet,Tier,HostEndpoint,Profile.crd.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks: []

  - kinds: StagedNetworkPolicy,StagedGlobalNetworkPolicy,StagedKubernetesNetworkPolicy.crd.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks: []

  - kinds: BGPConfiguration,BGPPeer,BGPFilter,IPReservation,IPAMConfig,IPAMConfiguration.crd.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks: []

  - kinds: FelixConfiguration,KubeControllersConfiguration,ClusterInformation.crd.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks: []

  - kinds: IPPool.crd.projectcalico.org
    evidence:
      level: docs
      repository: projectcalico/calico
      path: libcalico-go/config/crd
    checks:
      - when: { has: spec.disabled, in: true }
        else:
          - isIfPresent: Allocatable
    waives:
      status: Its status is optional.
