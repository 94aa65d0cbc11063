project: Metal3
rules:
  - kinds: BareMetalHost.metal3.io
    evidence:
      level: docs
      repository: metal3-io/baremetal-operator
      path: apis/metal3.io/v1alpha1/baremetalhost_types.go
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

  - kinds: HostFirmwareSettings,HostFirmwareComponents.metal3.io
    evidence:
      level: docs
      repository: metal3-io/baremetal-operator
      path: apis/metal3.io/v1alpha1
    checks:
      - is: Valid
      - isNot: ChangeDetected

  - kinds: BMCEventSubscription.metal3.io
    evidence:
      level: docs
      repository: metal3-io/baremetal-operator
      path: apis/metal3.io/v1alpha1
    checks:
      - field: status.subscriptionID

  - kinds: HardwareData,FirmwareSchema,HostUpdatePolicy.metal3.io
    evidence:
      level: docs
      repository: metal3-io/baremetal-operator
      path: apis/metal3.io/v1alpha1
    checks: []

  - kinds: IPClaim.ipam.metal3.io
    evidence:
      level: docs
      repository: metal3-io/ip-address-manager
      path: api/v1alpha1
    checks:
      - field: status.address

  - kinds: IPPool,IPAddress.ipam.metal3.io
    evidence:
      level: docs
      repository: metal3-io/ip-address-manager
      path: api/v1alpha1
    checks: []
