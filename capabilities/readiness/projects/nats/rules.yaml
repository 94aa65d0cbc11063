project: NATS JetStream
rules:
  - kinds: "*.jetstream.nats.io"
    evidence:
      level: docs
      repository: nats-io/nack
      path: pkg/jetstream/apis/jetstream/v1beta2
    checks:
      - is: Ready

  # An Account gets a status only if the controller runs with --control-loop.
  - kinds: Account.jetstream.nats.io
    evidence:
      level: docs
      repository: nats-io/nack
      path: pkg/jetstream/apis/jetstream/v1beta2/accounttypes.go
    checks:
      - isIfPresent: Ready
    waives:
      status: Its status is optional.
