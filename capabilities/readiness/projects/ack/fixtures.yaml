- healthy:
    apiVersion: sqs.services.k8s.aws/v1alpha1
    kind: Queue
    metadata: { name: jobs, generation: 2 }
    spec: { queueName: jobs }
    status: { conditions: [{ type: ACK.ResourceSynced, status: "True" }] }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no ACK.ResourceSynced }
  broken:
    - why: AWS refused the spec
      with:
        {
          status:
            { conditions: [{ type: ACK.Terminal, status: "True", reason: InvalidAttributeValue }] },
        }
      state: Failed
      says: InvalidAttributeValue
    - why: access is denied
      with:
        {
          status:
            {
              conditions:
                [
                  { type: ACK.ResourceSynced, status: "True" },
                  { type: ACK.Recoverable, status: "True", reason: AccessDenied },
                ],
            },
        }
      says: AccessDenied

- healthy:
    apiVersion: services.k8s.aws/v1alpha1
    kind: AdoptedResource
    metadata: { name: jobs, generation: 2 }
    spec: { aws: { nameOrID: jobs } }
    status: { conditions: [{ type: ACK.Adopted, status: "True" }] }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no ACK.Adopted }

- healthy:
    apiVersion: services.k8s.aws/v1alpha1
    kind: FieldExport
    metadata: { name: jobs-url, generation: 2 }
    spec: { to: { kind: configmap, name: jobs } }
  broken:
    - why: its target is missing
      with:
        { status: { conditions: [{ type: ACK.Recoverable, status: "True", reason: NotFound }] } }
      says: NotFound

- healthy:
    apiVersion: dynamodb.services.k8s.aws/v1alpha1
    kind: Table
    metadata: { name: orders, generation: 1 }
    status: { tableStatus: ACTIVE, conditions: [ACK.ResourceSynced=True] }
  broken:
    - why: it is synced, but ARCHIVED
      with: { status.tableStatus: ARCHIVED }
      says: ARCHIVED

- healthy:
    apiVersion: dynamodb.services.k8s.aws/v1alpha1
    kind: Backup
    metadata: { name: orders, generation: 1 }
    status: { backupStatus: AVAILABLE, conditions: [ACK.ResourceSynced=True] }
  broken:
    - why: it is synced, but DELETED
      with: { status.backupStatus: DELETED }
      says: DELETED

- healthy:
    apiVersion: sagemaker.services.k8s.aws/v1alpha1
    kind: Endpoint
    metadata: { name: orders, generation: 1 }
    status: { endpointStatus: InService, conditions: [ACK.ResourceSynced=True] }
  broken:
    - why: it is synced, but OutOfService
      with: { status.endpointStatus: OutOfService }
      says: OutOfService

- healthy:
    apiVersion: sagemaker.services.k8s.aws/v1alpha1
    kind: TrainingJob
    metadata: { name: orders, generation: 1 }
    status: { trainingJobStatus: Completed, conditions: [ACK.ResourceSynced=True] }
  broken:
    - why: it is synced, but Stopped
      with: { status.trainingJobStatus: Stopped }
      state: Failed
      says: Stopped

- healthy:
    apiVersion: sagemaker.services.k8s.aws/v1alpha1
    kind: ProcessingJob
    metadata: { name: orders, generation: 1 }
    status: { processingJobStatus: Completed, conditions: [ACK.ResourceSynced=True] }
  broken:
    - why: it is synced, but Failed
      with: { status.processingJobStatus: Failed }
      state: Failed
      says: Failed

- healthy:
    apiVersion: sagemaker.services.k8s.aws/v1alpha1
    kind: TransformJob
    status: { transformJobStatus: Completed, conditions: [ACK.ResourceSynced=True] }
  broken:
    - why: it is synced, but Failed
      with: { status.transformJobStatus: Failed }
      state: Failed
      says: Failed

- healthy:
    apiVersion: sagemaker.services.k8s.aws/v1alpha1
    kind: HyperParameterTuningJob
    status: { hyperParameterTuningJobStatus: Completed, conditions: [ACK.ResourceSynced=True] }
  broken:
    - why: it is synced, but Failed
      with: { status.hyperParameterTuningJobStatus: Failed }
      state: Failed
      says: Failed

- healthy:
    apiVersion: sagemaker.services.k8s.aws/v1alpha1
    kind: NotebookInstance
    status: { notebookInstanceStatus: InService, conditions: [ACK.ResourceSynced=True] }
  broken:
    - why: it is synced, but Failed
      with: { status.notebookInstanceStatus: Failed }
      says: Failed
