# Its controller says Ready while one shard has yet to move.
apiVersion: example.com/v1
kind: Database
metadata:
  name: orders
  generation: 2
spec:
  shards: 3
status:
  observedGeneration: 2
  shards: 2
  conditions:
    - { type: Ready, status: "True", reason: Serving }
