project: Kiali
rules:
  # The conditions of an Ansible operator. Older ones end a run with Running=True (Successful).
  - kinds: Kiali,OSSMConsole.kiali.io
    evidence:
      level: docs
      repository: operator-framework/ansible-operator-plugins
      path: internal/ansible/controller/reconcile.go
    checks:
      - isNot: Failure
      - heldBy: Running
        reasons: Running
      - when: { publishes: Successful }
        then:
          - is: Successful
        else:
          - is: Running
