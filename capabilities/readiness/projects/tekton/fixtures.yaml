- healthy:
    apiVersion: tekton.dev/v1
    kind: PipelineRun
    metadata: { name: shop, generation: 2 }
    spec: { pipelineRef: { name: build } }
    status: { conditions: [{ type: Succeeded, status: "True" }] }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "no Succeeded"
  broken:
    - why: a task failed
      with: { status: { conditions: [{ type: Succeeded, status: "False" }] } }
      state: Failed
      says: "Succeeded=False"

- healthy:
    apiVersion: triggers.tekton.dev/v1beta1
    kind: EventListener
    metadata: { name: shop, generation: 2 }
    status:
      {
        conditions:
          [
            { type: Ready, status: "True" },
            { type: Available, status: "True" },
            { type: Progressing, status: "True", reason: NewReplicaSetAvailable },
          ],
      }
  broken:
    - why: its Deployment is rolling out
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Available, status: "True" },
                  { type: Progressing, status: "True", reason: ReplicaSetUpdated },
                ],
            },
        }
      says: "ReplicaSetUpdated"
    - why: its Knative Service is down
      with:
        {
          status:
            {
              conditions: [{ type: Ready, status: "True" }, { type: RoutesReady, status: "False" }],
            },
        }
      says: "RoutesReady"

- healthy:
    apiVersion: tekton.dev/v1
    kind: Task
    metadata: { name: shop, generation: 2 }
    spec: { steps: [{ image: busybox }] }

- healthy:
    apiVersion: resolution.tekton.dev/v1beta1
    kind: ResolutionRequest
    status: { conditions: [Succeeded=True] }

- healthy:
    apiVersion: triggers.tekton.dev/v1beta1
    kind: EventListener
    status:
      {
        conditions:
          [
            Ready=True,
            Deployment=True,
            Service=True,
            Available=True,
            Progressing=True:NewReplicaSetAvailable,
          ],
      }
  alsoHealthy:
    - why: a Knative Service runs it
      with:
        {
          status.conditions:
            [
              Ready=True,
              Deployment=False,
              Service=False,
              ConfigurationsReady=True,
              RoutesReady=True,
            ],
        }
  broken:
    - why: its Deployment is new
      with: { status.conditions: [Ready=True, Deployment=True, Service=True] }
      says: Available

- healthy:
    apiVersion: triggers.tekton.dev/v1alpha1
    kind: ClusterInterceptor
    status: { address: { url: "https://interceptors.tekton.svc:8443/cel" } }

- healthy:
    apiVersion: operator.tekton.dev/v1alpha1
    kind: TektonConfig
    status:
      {
        conditions:
          [
            Ready=True,
            ComponentsReady=True,
            PreInstall=True,
            PostInstall=True,
            PreUpgrade=True,
            PostUpgrade=True,
          ],
      }
