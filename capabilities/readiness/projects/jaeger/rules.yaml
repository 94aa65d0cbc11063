project: Jaeger
rules:
  # The operator retries after the phase Failed.
  - kinds: Jaeger.jaegertracing.io
    evidence:
      level: docs
      repository: jaegertracing/jaeger-operator
      path: apis/v1/jaeger_types.go
    checks:
      - field: status.phase
        in: Running
