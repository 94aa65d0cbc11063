- healthy:
    apiVersion: metal3.io/v1alpha1
    kind: BareMetalHost
    metadata: { name: rack-1, generation: 2 }
    spec: { online: true, image: { url: "http://images.example/a" } }
    status:
      operationalStatus: OK
      errorMessage: ""
      poweredOn: true
      provisioning: { state: provisioned, image: { url: "http://images.example/a" } }
  stale:
    - why: its image was changed
      with: { spec: { image: { url: "http://images.example/b" } } }
      says: image.url
    - why: it has not taken up its image
      with: { status: { provisioning: { state: available } } }
      says: available
  broken:
    - why: its BMC is unreachable
      with: { status: { operationalStatus: error, errorMessage: no route } }
      says: no route
    - { why: it is off, with: { status: { poweredOn: false } }, says: poweredOn is false }
  alsoHealthy:
    - why: it is a spare
      with: { spec: { image: null }, status: { provisioning: { state: available } } }

- healthy:
    apiVersion: metal3.io/v1alpha1
    kind: BareMetalHost
    spec: { online: false }
    status:
      {
        operationalStatus: OK,
        provisioning: { state: available },
        conditions:
          [Manageable=True, Ready=False:NotProvisioned, Progressing=False, Healthy=Unknown],
      }
  broken:
    - why: its power has failed
      with: { status.conditions: [Manageable=False:PowerFailure] }
      says: PowerFailure
    - why: its hardware is failing
      with: { status.conditions: [Healthy=False] }
      says: Healthy=False

- healthy:
    apiVersion: metal3.io/v1alpha1
    kind: HostFirmwareSettings
    status: { conditions: [Valid=True@2, ChangeDetected=False@2] }

- healthy:
    apiVersion: metal3.io/v1alpha1
    kind: BMCEventSubscription
    status: { subscriptionID: a }

- healthy:
    apiVersion: ipam.metal3.io/v1alpha1
    kind: IPClaim
    status: { address: { name: a } }
