project: KServe
shared:
  - &started
    all:
      - pausedByAnnotation: serving.kserve.io/stop
        value: "true"
      - isNot: Stopped
rules:
  - kinds: InferenceService.serving.kserve.io
    evidence:
      level: docs
      repository: kserve/kserve
      path: pkg/apis/serving/v1beta1/inference_service_status.go
    checks:
      - *started
      - named: partsReadyUnstamped
      - fieldIfSet: status.modelStatus.transitionStatus
        in: UpToDate
      - eachValue: status.components
        checks:
          - sameIfSet: [status.latestReadyRevision, status.latestCreatedRevision]
    waives:
      observedGeneration: It is copied from a Deployment or a Knative Service, whose generation can be lower.

  - kinds: TrainedModel.serving.kserve.io
    evidence:
      level: docs
      repository: kserve/kserve
      path: pkg/apis/serving/v1alpha1/trained_model_status.go
    checks:
      - is: Ready

  - kinds: InferenceGraph,LLMInferenceService.serving.kserve.io
    evidence:
      level: docs
      repository: kserve/kserve
      path: pkg/apis/serving/v1alpha1
    checks:
      - *started
      - is: Ready

  - kinds: LocalModelCache.serving.kserve.io
    evidence:
      level: docs
      repository: kserve/kserve
      path: pkg/apis/serving/v1alpha1
    checks:
      - counts: status.copies.available
        wanted: status.copies.total

  - kinds: ServingRuntime,ClusterServingRuntime,ClusterStorageContainer,LLMInferenceServiceConfig,LocalModelNodeGroup.serving.kserve.io
    evidence:
      level: docs
      repository: kserve/kserve
      path: config/crd/full
    checks: []
