- healthy:
    apiVersion: machinelearning.seldon.io/v1
    kind: SeldonDeployment
    metadata: { name: shop, generation: 2 }
    spec: { predictors: [{ name: main }] }
    status:
      state: Available
  stale:
    - why: it has no status yet
      with: { status: null }
      says: is not set
  broken:
    - why: it failed
      with: { status: { state: Failed } }
      says: state is Failed

- healthy:
    apiVersion: mlops.seldon.io/v1alpha1
    kind: Model
    status:
      conditions:
        - ModelReady=True
        - Ready=True
