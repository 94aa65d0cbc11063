- healthy:
    apiVersion: packaging.carvel.dev/v1alpha1
    kind: PackageInstall
    metadata: { name: shop, generation: 2 }
    status: { observedGeneration: 2, conditions: [{ type: ReconcileSucceeded, status: "True" }] }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: it failed
      with:
        {
          status:
            {
              usefulErrorMessage: no such package,
              conditions: [{ type: ReconcileFailed, status: "True" }],
            },
        }
      says: "no such package"
    - why: it is canceled
      with: { spec: { canceled: true } }
      says: "canceled"

- healthy:
    apiVersion: kappctrl.k14s.io/v1alpha1
    kind: App
    status:
      observedGeneration: 2
      conditions:
        - ReconcileSucceeded=True
      fetch:
        exitCode: 0
      deploy:
        exitCode: 0
        finished: true

- healthy:
    apiVersion: secretgen.k14s.io/v1alpha1
    kind: Password
    status:
      observedGeneration: 2
      conditions:
        - ReconcileSucceeded=True

- healthy:
    apiVersion: secretgen.carvel.dev/v1alpha1
    kind: SecretImport
    status:
      observedGeneration: 2
      conditions:
        - ReconcileSucceeded=True
