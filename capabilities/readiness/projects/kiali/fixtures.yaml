- healthy:
    apiVersion: kiali.io/v1alpha1
    kind: Kiali
    metadata: { name: kiali, generation: 2 }
    spec: { auth: { strategy: token } }
    status:
      conditions:
        - { type: Failure, status: "False" }
        - { type: Running, status: "True", reason: Successful }
        - { type: Successful, status: "True" }
  stale:
    - why: a run is under way
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Running, status: "True", reason: Running },
                  { type: Successful, status: "False" },
                ],
            },
        }
      says: Running
  broken:
    - why: the run failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Failure, status: "True", reason: Failed },
                  { type: Running, status: "False" },
                ],
            },
        }
      says: Failure
  alsoHealthy:
    - why: the operator is an old one
      with: { status: { conditions: [{ type: Running, status: "True", reason: Successful }] } }
