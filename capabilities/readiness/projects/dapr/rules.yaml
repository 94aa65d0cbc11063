project: Dapr
rules:
  - kinds: Component,Configuration,Subscription,Resiliency,HTTPEndpoint,MCPServer,WorkflowAccessPolicy.dapr.io
    evidence:
      level: docs
      repository: dapr/dapr
      path: charts/dapr/crds
    checks: []
