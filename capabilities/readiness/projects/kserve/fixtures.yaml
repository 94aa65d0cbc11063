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
