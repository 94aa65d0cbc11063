- healthy:
    apiVersion: datadoghq.com/v2alpha1
    kind: DatadogAgent
    metadata: { name: datadog, generation: 2 }
    spec: { global: { site: datadoghq.eu } }
    status:
      agent: { state: Running, desired: 3, ready: 3, upToDate: 3 }
      clusterAgent: { state: Running, replicas: 1, readyReplicas: 1, updatedReplicas: 1 }
      conditions:
        - { type: DatadogAgentReconcileError, status: "False" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: agent is not set
    - why: its DaemonSet is new
      with: { status: { agent: { desired: 0, ready: 0, upToDate: 0 } } }
      says: desired is 0
  broken:
    - why: only one agent is ready
      with: { status: { agent: { ready: 1 } } }
      says: ready is 1
    - why: the cluster agent is down
      with: { status: { clusterAgent: { readyReplicas: null } } }
      says: readyReplicas is 0
    - why: it cannot reconcile
      with: { status: { conditions: [{ type: DatadogAgentReconcileError, status: "True" }] } }
      says: ReconcileError
  alsoHealthy:
    - why: it has no node agent
      with: { spec: { override: { nodeAgent: { disabled: true } } }, status: { agent: null } }

- healthy:
    apiVersion: datadoghq.com/v1alpha1
    kind: DatadogMonitor
    metadata: { name: errors, generation: 2 }
    spec: { type: metric alert }
    status:
      id: 4711
      monitorState: Alert
      monitorStateSyncStatus: OK
      conditions:
        - { type: Active, status: "True" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: id is not set
  broken:
    - why: an update was refused
      with: { status: { monitorStateSyncStatus: error updating monitor } }
      says: error updating

- healthy:
    apiVersion: datadoghq.com/v1alpha1
    kind: DatadogSLO
    metadata: { name: uptime, generation: 2 }
    spec: { type: metric }
    status:
      id: a1
      syncStatus: OK
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: syncStatus is not set
  broken:
    - why: it was refused
      with:
        {
          status:
            {
              syncStatus: error updating SLO,
              conditions: [{ type: Error, status: "True", message: bad query }],
            },
        }
      says: bad query
  alsoHealthy:
    - why: it carries an old error
      with: { status: { conditions: [{ type: Error, status: "True" }] } }

- healthy:
    apiVersion: datadoghq.com/v2alpha1
    kind: DatadogAgent
    status:
      {
        agent: { state: Running, desired: 2, ready: 2, upToDate: 2 },
        otelAgentGateway: { state: Running, replicas: 2, readyReplicas: 2, updatedReplicas: 2 },
        conditions: [AgentReconcile=True, DatadogAgentReconcileError=False],
      }
  broken:
    - why: a gateway pod is down
      with: { status.otelAgentGateway.readyReplicas: 1 }
      says: readyReplicas is 1

- healthy:
    apiVersion: datadoghq.com/v1alpha1
    kind: DatadogAgentProfile
    status: { valid: "True", applied: "True", conditions: [Valid=True, Applied=True] }
  broken:
    - why: another profile has its nodes
      with: { status.applied: "False", status.conditions: [Valid=True, Applied=False:Conflict] }
      says: Conflict

- healthy:
    apiVersion: datadoghq.com/v1alpha1
    kind: DatadogMetric
    status: { conditions: [Active=True, Valid=True, Updated=True, Error=False] }

- healthy:
    apiVersion: datadoghq.com/v1alpha1
    kind: DatadogPodAutoscaler
    status: { conditions: [Active=True, Error=False] }
