project: OpenShift configuration and machines
shared:
  # The three conditions of OpenShift's operators, which KubeVirt's also use.
  - &operatorSettled
    all:
      - isNot: [Degraded, Progressing]
      - is: Available
rules:
  - kinds: "*.config.openshift.io"
    evidence:
      level: docs
      repository: openshift/api
      path: config/v1/register.go
    checks: []

  - kinds: ClusterOperator.config.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: config/v1/types_cluster_operator.go
    checks:
      - *operatorSettled
    waives:
      generation: Its status records no generation.

  - kinds: ClusterVersion.config.openshift.io
    evidence:
      level: controller
      repository: openshift/cluster-version-operator
      path: pkg/cvo/status.go
      commit: "6e719331fb58"
    checks:
      # An invalid spec stops the operator, which then reports Progressing=False.
      - isNot: [Invalid, Failing]
      - *operatorSettled
      - isIfPresent: ReleaseAccepted
      - sameIfSet: [status.desired.version, spec.desiredUpdate.version]
      - cel: '!has(status.history) || size(status.history) == 0 || status.history[0].state == "Completed"'
        message: its latest update is not Completed

  - kinds: ImageContentSourcePolicy.operator.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: install.go
    checks: []

  - kinds: SecurityContextConstraints.security.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: install.go
    checks: []

  - kinds: "*.console.openshift.io"
    evidence:
      level: docs
      repository: openshift/api
      path: install.go
    checks: []

  - kinds: MachineConfig.machineconfiguration.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: machineconfiguration/v1/types.go
    checks: []

  - kinds: MachineConfigPool.machineconfiguration.openshift.io
    evidence:
      level: controller
      repository: openshift/machine-config-operator
      path: pkg/controller/node/status.go
      commit: "7ff337a4ffac"
    checks:
      - isNot: [Degraded, NodeDegraded, RenderDegraded, Updating]
      - is: Updated
      - sameIfSet: [status.configuration.name, spec.configuration.name]
      - sameIfSet: [status.updatedMachineCount, status.machineCount]
      - sameIfSet: [status.readyMachineCount, status.machineCount]

  - kinds: KubeletConfig,ContainerRuntimeConfig.machineconfiguration.openshift.io
    evidence:
      level: controller
      repository: openshift/machine-config-operator
      path: pkg/controller/kubelet-config/kubelet_config_controller.go
      commit: "7ff337a4ffac"
    checks:
      - named: lastSyncSucceeded
    waives:
      condition=Failure: The conditions are a log, in which an old failure stays.
      condition=Accepted: The conditions are a log, in which an old failure stays.

  - kinds: Machine.machine.openshift.io
    evidence:
      level: controller
      repository: openshift/machine-api-operator
      path: pkg/controller/machine/controller.go
      commit: "951196122fe4"
    checks:
      - ends: status.phase
        in: Running
        fails: Failed
    waives:
      generation: Its status records no generation.

  - kinds: MachineSet.machine.openshift.io
    evidence:
      level: controller
      repository: openshift/machine-api-operator
      path: pkg/controller/machineset/status.go
      commit: "951196122fe4"
    checks:
      - field: status.replicas
      - counts: [status.readyReplicas, status.replicas]
        wanted: spec.replicas

  - kinds: ControlPlaneMachineSet.machine.openshift.io
    evidence:
      level: controller
      repository: openshift/cluster-control-plane-machine-set-operator
      path: pkg/controllers/controlplanemachineset/status.go
      commit: "85f92f79174d"
    checks:
      - *operatorSettled
      - isNot: Error

  - kinds: MachineHealthCheck.machine.openshift.io
    evidence:
      level: controller
      repository: openshift/machine-api-operator
      path: pkg/controller/machinehealthcheck/machinehealthcheck_controller.go
      commit: "951196122fe4"
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      # It may select no machine.
      - when: { has: status.expectedMachines }
        then:
          - counts: status.currentHealthy
            wanted: status.expectedMachines
        else:
          - named: reported
      - isIfPresent: RemediationAllowed
    waives:
      generation: Its status records no generation.

  - kinds: MachineAutoscaler.autoscaling.openshift.io
    evidence:
      level: controller
      repository: openshift/cluster-autoscaler-operator
      path: pkg/controller/machineautoscaler/machineautoscaler_controller.go
      commit: "5673ba0dfb24"
    checks:
      - field: status.lastTargetRef.name
      - same: [status.lastTargetRef.name, spec.scaleTargetRef.name]
    waives:
      generation: Its status records no generation.

  - kinds: ClusterAutoscaler.autoscaling.openshift.io
    evidence:
      level: controller
      repository: openshift/cluster-autoscaler-operator
      path: pkg/controller/clusterautoscaler
      commit: "5673ba0dfb24"
    checks: []
