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

  - kinds: ClusterVersion.config.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: config/v1/types_cluster_version.go
    checks:
      - isNot: Failing
      - *operatorSettled
      # None of these conditions is False. Unknown passes, and so does an old stamp.
      - heldBy: ReleaseAccepted=False
      - sameIfSet: [status.desired.version, spec.desiredUpdate.version]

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
      level: docs
      repository: openshift/api
      path: machineconfiguration/v1/types.go
    checks:
      - isNot: [Degraded, NodeDegraded, RenderDegraded, Updating]
      - is: Updated
      - sameIfSet: [status.configuration.name, spec.configuration.name]
      - sameIfSet: [status.updatedMachineCount, status.machineCount]
      - sameIfSet: [status.readyMachineCount, status.machineCount]

  - kinds: KubeletConfig,ContainerRuntimeConfig.machineconfiguration.openshift.io
    evidence:
      level: docs
      repository: openshift/machine-config-operator
      path: pkg/controller/kubelet-config/helpers.go
    checks:
      - named: lastSyncSucceeded

  - kinds: Machine.machine.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: machine/v1beta1/types_machine.go
    checks:
      - ends: status.phase
        in: Running
        fails: Failed

  - kinds: MachineSet.machine.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: machine/v1beta1/types_machineset.go
    checks:
      - field: status.replicas
      - counts: [status.readyReplicas, status.replicas]
        wanted: spec.replicas

  - kinds: ControlPlaneMachineSet.machine.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: machine/v1/types_controlplanemachineset.go
    checks:
      - *operatorSettled
      - isNot: Error

  - kinds: MachineHealthCheck.machine.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: machine/v1beta1/types_machinehealthcheck.go
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      # A MachineHealthCheck of Cluster API, or of OpenShift's fork of it. It may select no machine.
      - when: { has: status.expectedMachines }
        then:
          - counts: status.currentHealthy
            wanted: status.expectedMachines
        else:
          - named: reported
      - isIfPresent: RemediationAllowed

  - kinds: MachineAutoscaler.autoscaling.openshift.io
    evidence:
      level: docs
      repository: openshift/cluster-autoscaler-operator
      path: pkg/apis/autoscaling/v1beta1
    checks:
      - field: status.lastTargetRef.name
      - same: [status.lastTargetRef.name, spec.scaleTargetRef.name]

  - kinds: ClusterAutoscaler.autoscaling.openshift.io
    evidence:
      level: docs
      repository: openshift/cluster-autoscaler-operator
      path: pkg/apis/autoscaling/v1
    checks: []
