project: Jaeger
rules:
  # The operator retries after the phase Failed.
  - kinds: Jaeger.jaegertracing.io
    evidence:
      level: controller
      repository: jaegertracing/jaeger-operator
      path: pkg/controller/jaeger/jaeger_controller.go
      commit: "87d8ae049d91"
    checks:
      - field: status.phase
        in: Running
    waives:
      generation: Its status records no generation.
