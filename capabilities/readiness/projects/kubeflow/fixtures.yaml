- healthy:
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: { name: shop, generation: 2 }
    spec: { runPolicy: {} }
    status:
      conditions:
        [
          { type: Created, status: "True" },
          { type: Running, status: "False" },
          { type: Succeeded, status: "True" },
        ]
  stale:
    - why: it has no status yet
      with: { status: null }
      says: no Succeeded
  broken:
    - why: it failed
      with: { status: { conditions: [{ type: Failed, status: "True" }] } }
      state: Failed
      says: Failed=True

- healthy:
    apiVersion: kubeflow.org/v1
    kind: Notebook
    metadata: { name: shop, generation: 2 }
    spec: { template: {} }
    status:
      readyReplicas: 1
  broken:
    - why: it is stopped
      with: { metadata: { annotations: { kubeflow-resource-stopped: "2025-03-01T18:00:00Z" } } }
      says: paused

- healthy:
    apiVersion: kubeflow.org/v1
    kind: Profile
    metadata: { name: shop, generation: 2 }
    spec: { owner: { kind: User, name: ada } }
  broken:
    - why: its namespace is taken
      with: { status: { conditions: [{ type: Failed, message: taken }] } }
      says: taken

- healthy:
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    status: { conditions: [Suspended=False:Resumed, Complete=True:AllJobsCompleted] }

- healthy:
    apiVersion: kubeflow.org/v1beta1
    kind: Trial
    status: { conditions: [Created=True, Running=False, Succeeded=True] }
  broken:
    - why: it was killed
      with: { status.conditions: [Killed=True] }
      state: Failed
      says: Killed

- healthy:
    apiVersion: tensorboard.kubeflow.org/v1alpha1
    kind: Tensorboard
    status: { readyReplicas: 1, conditions: [{ deploymentState: Available }] }

- healthy:
    apiVersion: kubeflow.org/v1alpha1
    kind: PVCViewer
    status:
      {
        ready: true,
        conditions: [Progressing=True:NewReplicaSetCreated, Available=False, Available=True],
      }
