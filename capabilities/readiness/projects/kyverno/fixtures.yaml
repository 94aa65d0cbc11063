- healthy:
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: { name: labels, generation: 2 }
    spec: { background: true }
    status:
      conditions:
        - { type: Ready, status: "True", reason: Succeeded }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: ready is not set
  broken:
    - why: it is not loaded
      with: { status: { conditions: [{ type: Ready, status: "False", reason: Failed }] } }
      says: "Ready=False"
  alsoHealthy:
    - why: it predates conditions
      with: { status: { conditions: null, ready: true } }

- healthy:
    apiVersion: policies.kyverno.io/v1beta1
    kind: ValidatingPolicy
    metadata: { name: labels, generation: 2 }
    spec: { validationActions: [Deny] }
    status:
      conditionStatus:
        {
          ready: true,
          conditions:
            [
              { type: WebhookConfigured, status: "True" },
              { type: RBACPermissionsGranted, status: "True" },
            ],
        }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: ready is not set
  broken:
    - why: it lacks rights
      with:
        {
          status:
            {
              conditionStatus:
                { ready: false, conditions: [{ type: RBACPermissionsGranted, status: "False" }] },
            },
        }
      says: "RBACPermissionsGranted=False"

- healthy:
    apiVersion: policies.kyverno.io/v1beta1
    kind: DeletingPolicy
    metadata: { name: old-pods, generation: 2 }
    spec: { schedule: "0 3 * * *" }

- healthy:
    apiVersion: kyverno.io/v2
    kind: ClusterCleanupPolicy
    metadata: { name: old-pods, generation: 2 }
    spec: { schedule: "0 3 * * *" }

- healthy:
    apiVersion: policies.kyverno.io/v1beta1
    kind: PolicyException
    metadata: { name: legacy, generation: 2 }
    spec: { policyRefs: [{ name: labels, kind: ValidatingPolicy }] }

- healthy:
    apiVersion: kyverno.io/v2
    kind: GlobalContextEntry
    spec: { apiCall: { urlPath: /api/v1/namespaces } }
    status: { lastRefreshTime: "2026-03-01T10:00:00Z" }
  broken:
    - why: no call has worked
      with: { status: null }
      says: "lastRefreshTime"
  alsoHealthy:
    - why: it watches a resource
      with:
        {
          spec: { apiCall: null, kubernetesResource: { version: v1, resource: pods } },
          status: null,
        }
