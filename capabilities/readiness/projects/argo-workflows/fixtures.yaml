- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: Workflow
    metadata: { name: shop, generation: 2 }
    spec: { entrypoint: main }
    status: { phase: Succeeded }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "not set"
  broken:
    - why: a step failed
      with: { status: { phase: Failed } }
      state: Failed
      says: "phase is Failed"
    - why: it is suspended
      with: { spec.suspend: true, status.phase: Running }
      says: "paused"
  alsoHealthy:
    - why: a step succeeded at its second try
      with: { status.nodes: { try-0: { phase: Failed }, try-1: { phase: Succeeded } } }
    - why: it was suspended after it ended
      with: { spec.suspend: true }
    - why: its artifacts could not be deleted
      with: { status.conditions: [Completed=True, PodRunning=False, ArtifactGCError=True] }

- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: CronWorkflow
    metadata: { name: shop, generation: 2 }
    spec: { schedules: ["0 3 * * *"] }
    status: { lastScheduledTime: "2026-03-01T03:00:00Z" }
  broken:
    - why: its schedule is invalid
      with: { status: { conditions: [{ type: SpecError, status: "True" }] } }
      says: "SpecError"
    - why: it has stopped
      with: { status: { phase: Stopped } }
      says: "Stopped"
  alsoHealthy:
    - why: it has not run yet
      with: { status: null }
