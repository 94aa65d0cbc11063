project: Kiali
rules:
  # The conditions of an Ansible operator. Older ones have no Successful condition.
  - kinds: Kiali,OSSMConsole.kiali.io
    evidence:
      level: controller
      repository: operator-framework/ansible-operator-plugins
      path: internal/ansible/controller/reconcile.go
      commit: "292a56a4877c"
    checks:
      - isNot: Failure
      - is: Running
        reasons: Successful
      - isIfPresent: Successful
    waives:
      generation: Its status records no generation.
