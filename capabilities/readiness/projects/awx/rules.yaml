project: AWX
shared:
  # An Ansible operator retries a failure, and keeps Running=True between runs with another reason.
  - &played
    all:
      - isNot: Failure
      - is: Running
      - reasonIs: Running
        reasons: Successful
      - isIfPresent: Successful
rules:
  - kinds: AWX,AWXMeshIngress.awx.ansible.com
    evidence:
      level: controller
      repository: operator-framework/ansible-operator-plugins
      path: internal/ansible/controller/reconcile.go
      commit: "292a56a4877c"
    checks:
      - *played
    waives:
      generation: Its status records no generation.

  - kinds: AWXBackup.awx.ansible.com
    evidence:
      level: controller
      repository: ansible/awx-operator
      path: roles/backup/tasks
      commit: "1bc342258aad"
    checks:
      - *played
      - field: status.backupDirectory
    waives:
      generation: Its status records no generation.

  - kinds: AWXRestore.awx.ansible.com
    evidence:
      level: controller
      repository: ansible/awx-operator
      path: roles/restore/tasks
      commit: "1bc342258aad"
    checks:
      - *played
      - field: status.restoreComplete
        in: true
    waives:
      generation: Its status records no generation.

  - kinds: AnsibleJob.tower.ansible.com
    evidence:
      level: docs
      repository: ansible/awx-resource-operator
      path: roles
    checks:
      - ends: status.ansibleJobResult.status
        in: successful
        fails: [failed, error, canceled]
    waives:
      generation: Its status records no generation.
