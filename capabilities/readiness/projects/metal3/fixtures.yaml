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
