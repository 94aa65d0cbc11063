- healthy:
    apiVersion: jetstream.nats.io/v1beta2
    kind: Stream
    metadata: { name: shop, generation: 2 }
    spec: { name: orders }
    status:
      observedGeneration: 2
      conditions: [{ type: Ready, status: "True" }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: the server refused it
      with: { status: { conditions: [{ type: Ready, status: "False", reason: Errored }] } }
      says: Errored

- healthy:
    apiVersion: jetstream.nats.io/v1beta2
    kind: Account
    metadata: { name: shop, generation: 2 }
    spec: { servers: ["nats://nats:4222"] }
    status: { observedGeneration: 2, conditions: [Ready=True] }
  alsoHealthy:
    - why: the controller runs without its control loop
      with: { status: null }
