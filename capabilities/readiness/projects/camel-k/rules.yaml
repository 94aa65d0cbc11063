project: Camel K
rules:
  # Ready can still be about the old pods while a new image is built.
  - kinds: Integration.camel.apache.org
    evidence:
      level: controller
      repository: apache/camel-k
      path: pkg/controller/integration/monitor.go
      commit: "4782ebd227bf"
    checks:
      - is: Ready
      - fieldIfSet: status.phase
        in: Running

  - kinds: Pipe,KameletBinding,IntegrationPlatform,IntegrationKit,CamelCatalog.camel.apache.org
    evidence:
      level: controller
      repository: apache/camel-k
      path: pkg/controller
      commit: "4782ebd227bf"
    checks:
      - field: status.phase
        in: Ready
      - isIfPresent: Ready

  # A build that has Failed is tried again, and ends in Error.
  - kinds: Build.camel.apache.org
    evidence:
      level: controller
      repository: apache/camel-k
      path: pkg/controller/build
      commit: "4782ebd227bf"
    checks:
      - ends: status.phase
        in: Succeeded
        fails: Error

  - kinds: Kamelet,IntegrationProfile.camel.apache.org
    evidence:
      level: controller
      repository: apache/camel-k
      path: pkg/controller
      commit: "4782ebd227bf"
    checks: []
