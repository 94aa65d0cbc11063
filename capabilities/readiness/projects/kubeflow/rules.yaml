project: Kubeflow
rules:
  - kinds: TFJob,PyTorchJob,MPIJob,XGBoostJob,PaddleJob,JAXJob,MXJob.kubeflow.org
    evidence:
      level: controller
      repository: kubeflow/trainer
      path: pkg/controller.v1/pytorch/pytorchjob_controller.go
      commit: "6f74c7f6b2ed"
    checks:
      - failsOn: Failed
      - is: Succeeded
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: TrainJob.trainer.kubeflow.org
    evidence:
      level: controller
      repository: kubeflow/trainer
      path: pkg/controller/trainjob_controller.go
      commit: "8c0f5059bd51"
    checks:
      - failsOn: Failed
      - is: Complete
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: TrainingRuntime,ClusterTrainingRuntime.trainer.kubeflow.org
    evidence:
      level: controller
      repository: kubeflow/trainer
      path: pkg/controller
      commit: "8c0f5059bd51"
    checks: []

  - kinds: Experiment,Trial.kubeflow.org
    evidence:
      level: controller
      repository: kubeflow/katib
      path: pkg/controller.v1beta1/trial/trial_controller_util.go
      commit: "33c8ff4e5d18"
    checks:
      - failsOn: Failed
      - failsOn: Killed
      - is: Succeeded
    waives:
      generation: Its status records no generation.

  - kinds: Notebook.kubeflow.org
    evidence:
      level: controller
      repository: kubeflow/kubeflow
      path: components/notebook-controller/controllers/notebook_controller.go
      commit: "90e987bf87d3"
    checks:
      - pausedByAnnotation: kubeflow-resource-stopped
      - isIfPresent: Ready
      - field: status.readyReplicas
        in: 1
    waives:
      generation: Its status records no generation.

  - kinds: Tensorboard.tensorboard.kubeflow.org
    evidence:
      level: controller
      repository: kubeflow/kubeflow
      path: components/tensorboard-controller/controllers/tensorboard_controller.go
      commit: "90e987bf87d3"
    checks:
      - field: status.readyReplicas
        in: 1
    waives:
      generation: Its status records no generation.

  - kinds: PVCViewer.kubeflow.org
    evidence:
      level: controller
      repository: kubeflow/kubeflow
      path: components/pvcviewer-controller/controllers/pvcviewer_controller.go
      commit: "90e987bf87d3"
    checks:
      - field: status.ready
        in: true
    waives:
      condition=Available: The list keeps its Deployment's past conditions.
      condition=Progressing: The list keeps its Deployment's past conditions.
      generation: Its status records no generation.

  # A Profile gets a condition only on an error, and the condition has no status.
  - kinds: Profile.kubeflow.org
    evidence:
      level: controller
      repository: kubeflow/kubeflow
      path: components/profile-controller/controllers/profile_controller.go
      commit: "90e987bf87d3"
    checks:
      - heldBy: Failed=Unknown
      - isNot: Failed
    waives:
      status: The controller writes one only after an error.
      generation: Its status records no generation.

  - kinds: PodDefault.kubeflow.org
    evidence:
      level: controller
      repository: kubeflow/kubeflow
      path: components/admission-webhook/main.go
      commit: "48b8643bee"
    checks: []

  - kinds: Pipeline,PipelineVersion.pipelines.kubeflow.org
    evidence:
      level: docs
      repository: kubeflow/pipelines
      path: backend/src/crd/kubernetes/v2beta1
    checks: []
