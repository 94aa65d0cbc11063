project: Dapr
rules:
  - kinds: Component,Configuration,Subscription,Resiliency,HTTPEndpoint,MCPServer,WorkflowAccessPolicy.dapr.io
    evidence:
      level: controller
      repository: dapr/dapr
      path: pkg/operator
      commit: "d8450742ce32"
    checks: []
