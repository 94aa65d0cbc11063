project: AWS Controllers for Kubernetes
shared:
  - &noError
    all:
      - failsOn: ACK.Terminal
      - isNot: ACK.Recoverable
  - &synced
    all:
      - *noError
      - isIfPresent: ACK.ReferencesResolved
      - is: ACK.ResourceSynced
      - isIfPresent: Ready
rules:
  - kinds: "**.services.k8s.aws"
    evidence:
      level: controller
      repository: aws-controllers-k8s/runtime
      path: pkg/runtime/reconciler.go
      commit: "95428e7b79a3"
    checks:
      - *synced
    waives:
      generation: Its status records no generation.

  # These are synced once AWS has stopped changing them, whether or not they work.
  - kinds: Table.dynamodb.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/dynamodb-controller
      path: generator.yaml
      commit: "0f986422c68d"
    checks:
      - *synced
      - field: status.tableStatus
        in: ACTIVE
    waives:
      generation: Its status records no generation.

  - kinds: Backup.dynamodb.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/dynamodb-controller
      path: generator.yaml
      commit: "0f986422c68d"
    checks:
      - *synced
      - field: status.backupStatus
        in: AVAILABLE
    waives:
      generation: Its status records no generation.

  - kinds: Endpoint.sagemaker.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/sagemaker-controller
      path: pkg/resource/endpoint/hooks.go
      commit: "07412ae252d3"
    checks:
      - *synced
      - field: status.endpointStatus
        in: InService
    waives:
      generation: Its status records no generation.

  - kinds: TrainingJob.sagemaker.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/sagemaker-controller
      path: pkg/resource/training_job/hooks.go
      commit: "041fdbf5240f"
    checks:
      - *noError
      - ends: status.trainingJobStatus
        in: Completed
        fails: [Failed, Stopped]
      - *synced
    waives:
      generation: Its status records no generation.

  - kinds: ProcessingJob.sagemaker.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/sagemaker-controller
      path: pkg/resource/processing_job/hooks.go
      commit: "07412ae252d3"
    checks:
      - *noError
      - ends: status.processingJobStatus
        in: Completed
        fails: [Failed, Stopped]
      - *synced
    waives:
      generation: Its status records no generation.

  - kinds: TransformJob.sagemaker.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/sagemaker-controller
      path: pkg/resource/transform_job/hooks.go
      commit: "07412ae252d3"
    checks:
      - *noError
      - ends: status.transformJobStatus
        in: Completed
        fails: [Failed, Stopped]
      - *synced
    waives:
      generation: Its status records no generation.

  - kinds: HyperParameterTuningJob.sagemaker.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/sagemaker-controller
      path: pkg/resource/hyper_parameter_tuning_job/hooks.go
      commit: "041fdbf5240f"
    checks:
      - *noError
      - ends: status.hyperParameterTuningJobStatus
        in: Completed
        fails: [Failed, Stopped]
      - *synced
    waives:
      generation: Its status records no generation.

  - kinds: NotebookInstance.sagemaker.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/sagemaker-controller
      path: pkg/resource/notebook_instance/hooks.go
      commit: "133a45585d45"
    checks:
      - *synced
      - field: status.notebookInstanceStatus
        in: InService
    waives:
      generation: Its status records no generation.

  - kinds: AdoptedResource.services.k8s.aws
    evidence:
      level: docs
      repository: aws-controllers-k8s/runtime
      path: apis/core/v1alpha1/conditions.go
    checks:
      - *noError
      - is: ACK.Adopted
    waives:
      generation: Its status records no generation.

  # Only errors are reported, and the export is tried again whenever its source changes.
  - kinds: FieldExport.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/runtime
      path: pkg/runtime/field_export_reconciler.go
      commit: "95428e7b79a3"
    checks:
      - isNot: [ACK.Terminal, ACK.Recoverable]
    waives:
      status: An export that succeeds writes no condition.
      generation: Its status records no generation.

  - kinds: IAMRoleSelector.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/runtime
      path: apis/core/v1alpha1/iam_role_selector.go
      commit: "95428e7b79a3"
    checks: []
