project: Kubeflow
rules:
  - kinds: TFJob,PyTorchJob,MPIJob,XGBoostJob,PaddleJob,JAXJob,MXJob.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/training-operator
      path: pkg/apis/kubeflow.org/v1
    checks:
      - failsOn: Failed
      - is: Succeeded

  - kinds: TrainJob.trainer.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/trainer
      path: pkg/apis/trainer/v1alpha1/trainjob_types.go
    checks:
      - failsOn: Failed
      - is: Complete

  - kinds: TrainingRuntime,ClusterTrainingRuntime.trainer.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/trainer
      path: pkg/apis/trainer/v1alpha1/trainjob_types.go
    checks: []

  - kinds: Experiment,Trial.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/katib
      path: pkg/apis/controller
    checks:
      - failsOn: Failed
      - is: Succeeded

  - kinds: Notebook.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/kubeflow
      path: components/notebook-controller/api/v1/notebook_types.go
    checks:
      - pausedByAnnotation: kubeflow-resource-stopped
      - isIfPresent: Ready
      - field: status.readyReplicas
        in: 1

  - kinds: Tensorboard.tensorboard.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/kubeflow
      path: components/tensorboard-controller/api/v1alpha1
    checks:
      - field: status.readyReplicas
        in: 1

  - kinds: PVCViewer.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/kubeflow
      path: components/pvcviewer-controller/api/v1alpha1
    checks:
      - field: status.ready
        in: true

  # A Profile gets a condition only on an error, and the condition has no status.
  - kinds: Profile.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/kubeflow
      path: components/profile-controller/api/v1
    checks:
      - heldBy: Failed=Unknown
      - isNot: Failed
    waives:
      status: Its status is optional.

  - kinds: PodDefault.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/kubeflow
      path: components/admission-webhook/pkg/apis/settings/v1alpha1
    checks: []

  - kinds: Pipeline,PipelineVersion.pipelines.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/pipelines
      path: backend/src/crd/kubernetes/v2beta1
    checks: []
