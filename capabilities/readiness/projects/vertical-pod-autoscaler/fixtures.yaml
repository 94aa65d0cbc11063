- healthy:
    apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: { name: shop, generation: 2 }
    spec: { targetRef: { kind: Deployment, name: shop } }
    status:
      conditions:
        - { type: RecommendationProvided, status: "True" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no RecommendationProvided
  broken:
    - why: its target is gone
      with:
        {
          status:
            {
              conditions:
                [
                  { type: RecommendationProvided, status: "True" },
                  { type: ConfigUnsupported, status: "True" },
                ],
            },
        }
      says: ConfigUnsupported
