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
      level: controller
      repository: kserve/kserve
      path: pkg/apis/serving/v1beta1/inference_service_status.go
      commit: "aaac4e294dae"
    checks:
      - *started
      - named: partsReadyUnstamped
      - fieldIfSet: status.modelStatus.transitionStatus
        in: UpToDate
      - eachValue: status.components
        checks:
          - sameIfSet: [status.latestReadyRevision, status.latestCreatedRevision]
      # A part whose Deployment has finished rolling out has the reason NewReplicaSetAvailable.
      - when: { shows: PredictorReady, reasons: MinimumReplicasAvailable }
        then:
          - heldBy: PredictorReady
      - when: { shows: TransformerReady, reasons: MinimumReplicasAvailable }
        then:
          - heldBy: TransformerReady
      - when: { shows: ExplainerReady, reasons: MinimumReplicasAvailable }
        then:
          - heldBy: ExplainerReady
    waives:
      observedGeneration: It is copied from a Deployment or a Knative Service, whose generation can be lower.
      generation: observedGeneration is that of another object.

  - kinds: TrainedModel.serving.kserve.io
    evidence:
      level: controller
      repository: kserve/kserve
      path: pkg/controller/v1alpha1/trainedmodel/controller.go
      commit: "aaac4e294dae"
    checks:
      - is: Ready
    waives:
      generation: Its status records no generation.

  - kinds: LLMInferenceService.serving.kserve.io
    evidence:
      level: controller
      repository: kserve/kserve
      path: pkg/controller/v1alpha2/llmisvc/controller.go
      commit: "aaac4e294dae"
    checks:
      - *started
      - is: Ready

  - kinds: LocalModelCache.serving.kserve.io
    evidence:
      level: controller
      repository: kserve/kserve
      path: pkg/controller/v1alpha1/localmodel/reconcilers/utils.go
      commit: "aaac4e294dae"
    checks:
      - counts: status.copies.available
        wanted: status.copies.total
    waives:
      generation: Its status records no generation.

  - kinds: ServingRuntime,ClusterServingRuntime,ClusterStorageContainer,LLMInferenceServiceConfig,LocalModelNodeGroup.serving.kserve.io
    evidence:
      level: controller
      repository: kserve/kserve
      path: pkg/controller
      commit: "aaac4e294dae"
    checks: []

  - kinds: InferenceGraph.serving.kserve.io
    evidence:
      level: controller
      repository: kserve/kserve
      path: pkg/controller/v1alpha1/inferencegraph/raw_ig.go
      commit: "aaac4e294dae"
    checks:
      - *started
      - named: partsReadyUnstamped
    waives:
      observedGeneration: It is copied from a Deployment, which starts again at 1 after a stop.
      generation: observedGeneration is that of another object.
