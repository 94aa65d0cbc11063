# What ready means for a kind of your own. Try it with no cluster:
#   waitrequest judge -f examples/rules/database.yaml --rules examples/rules/rules.yaml --explain
rules:
  - kinds: Database.example.com
    checks:
      - failsOn: Rejected
      - isNot: Migrating
      - is: Ready
      - cel: status.shards == spec.shards
        message: shards are still moving
