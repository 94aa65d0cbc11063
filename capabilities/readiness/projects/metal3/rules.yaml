project: Metal3
rules:
  - kinds: BareMetalHost.metal3.io
    evidence:
      level: controller
      repository: metal3-io/baremetal-operator
      path: internal/controller/metal3.io/baremetalhost_controller.go
      commit: "02aa5059e348"
    checks:
      - pausedByAnnotation: baremetalhost.metal3.io/paused
      - field: status.operationalStatus
        in: [OK, detached]
      - when:
          anyOf:
            - has: spec.image.url
            - has: spec.customDeploy.method
        then:
          - field: status.provisioning.state
            in: [provisioned, externally provisioned]
          - sameIfSet: [status.provisioning.image.url, spec.image.url]
          - sameIfSet: [status.poweredOn, spec.online]
        else:
          - field: status.provisioning.state
            in: [available, ready, externally provisioned]
      - when: { has: spec.externallyProvisioned, in: true }
        then:
          - field: status.provisioning.state
            in: externally provisioned
      - heldBy: Manageable=False
      - heldBy: Healthy=False
    waives:
      condition=Ready: It is False on a spare or detached host.
      condition=Healthy: It is Unknown if the BMC reports no health.
      generation: Older releases record no generation.

  - kinds: HostFirmwareSettings,HostFirmwareComponents.metal3.io
    evidence:
      level: controller
      repository: metal3-io/baremetal-operator
      path: internal/controller/metal3.io/hostfirmwaresettings_controller.go
      commit: "02aa5059e348"
    checks:
      - is: Valid
      - isNot: ChangeDetected

  - kinds: BMCEventSubscription.metal3.io
    evidence:
      level: controller
      repository: metal3-io/baremetal-operator
      path: pkg/provisioner/ironic/ironic.go
      commit: "02aa5059e348"
    checks:
      - field: status.subscriptionID
    waives:
      generation: Its status records no generation.

  - kinds: HardwareData,FirmwareSchema,HostUpdatePolicy.metal3.io
    evidence:
      level: controller
      repository: metal3-io/baremetal-operator
      path: internal/controller/metal3.io
      commit: "02aa5059e3"
    checks: []

  - kinds: IPClaim.ipam.metal3.io
    evidence:
      level: controller
      repository: metal3-io/ip-address-manager
      path: ipam/ippool_manager.go
      commit: "1f5fa681d22a"
    checks:
      - field: status.address
    waives:
      generation: Its status records no generation.

  # A pool's status only lists its allocations.
  - kinds: IPPool,IPAddress.ipam.metal3.io
    evidence:
      level: controller
      repository: metal3-io/ip-address-manager
      path: ipam/ippool_manager.go
      commit: "1f5fa681d22a"
    checks: []
