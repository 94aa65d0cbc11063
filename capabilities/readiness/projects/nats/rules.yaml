project: NATS JetStream
rules:
  - kinds: "*.jetstream.nats.io"
    evidence:
      level: controller
      repository: nats-io/nack
      path: internal/controller
      commit: "f6dad096d5"
    checks:
      - is: Ready

  - kinds: Account.jetstream.nats.io
    evidence:
      level: controller
      repository: nats-io/nack
      path: internal/controller/account_controller.go
      commit: "f6dad096d5"
    checks:
      - isIfPresent: Ready
    waives:
      status: It gets one only if the controller runs with --control-loop.
