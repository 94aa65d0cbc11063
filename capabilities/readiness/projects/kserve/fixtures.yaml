- healthy:
    apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    metadata: { name: shop, generation: 2 }
    spec: { predictor: {} }
    status:
      observedGeneration: 1
      conditions: [{ type: Ready, status: "True" }, { type: PredictorReady, status: "True" }]
      modelStatus: { transitionStatus: UpToDate }
      components: { predictor: { latestCreatedRevision: shop-1, latestReadyRevision: shop-1 } }
  stale:
    - why: a new revision is starting
      with: { status: { components: { predictor: { latestCreatedRevision: shop-2 } } } }
      says: shop-2
  broken:
    - why: its transformer is down
      with:
        {
          status:
            {
              conditions:
                [{ type: Ready, status: "True" }, { type: TransformerReady, status: "False" }],
            },
        }
      says: TransformerReady=False
    - why: the new model did not load
      with: { status: { modelStatus: { transitionStatus: BlockedByFailedLoad } } }
      says: BlockedByFailedLoad

- healthy:
    apiVersion: serving.kserve.io/v1alpha1
    kind: ServingRuntime
    metadata: { name: shop, generation: 2 }
    spec: { supportedModelFormats: [{ name: onnx }] }

- healthy:
    apiVersion: serving.kserve.io/v1beta1
    kind: InferenceService
    status:
      {
        deploymentMode: Standard,
        conditions:
          [
            Ready=True,
            IngressReady=True,
            PredictorReady=True:NewReplicaSetAvailable,
            Stopped=False,
          ],
      }
  broken:
    - why: only its old pods are available
      with: { status.conditions: [Ready=True, PredictorReady=True:MinimumReplicasAvailable] }
      says: MinimumReplicasAvailable

- healthy:
    apiVersion: serving.kserve.io/v1alpha1
    kind: InferenceGraph
    status: { observedGeneration: 1, conditions: [Ready=True, Stopped=False] }
  broken:
    - why: it is stopped
      with: { status.conditions: [Ready=False, Stopped=True] }
      says: Stopped

- healthy:
    apiVersion: serving.kserve.io/v1alpha1
    kind: LLMInferenceService
    status:
      {
        observedGeneration: 2,
        conditions: [Ready=True, PresetsCombined=True, WorkloadsReady=True, RouterReady=True],
      }

- healthy:
    apiVersion: serving.kserve.io/v1alpha1
    kind: TrainedModel
    status:
      {
        conditions:
          [
            Ready=True,
            InferenceServiceReady=True,
            IsMMSPredictor=True,
            MemoryResourceAvailable=True,
          ],
      }

- healthy:
    apiVersion: serving.kserve.io/v1alpha1
    kind: LocalModelCache
    status: { copies: { total: 2, available: 2 } }
  broken:
    - why: a download failed
      with: { status.copies: { available: 1, failed: 1 } }
      says: wanted 2
