project: AWS Controllers for Kubernetes
shared:
  - &noError
    all:
      - failsOn: ACK.Terminal
      - isNot: ACK.Recoverable
rules:
  - kinds: "**.services.k8s.aws"
    evidence:
      level: controller
      repository: aws-controllers-k8s/runtime
      path: pkg/runtime/reconciler.go
      commit: "95428e7b79a3"
    checks:
      - *noError
      - isIfPresent: ACK.ReferencesResolved
      - is: ACK.ResourceSynced
      - isIfPresent: Ready
    waives:
      generation: Its status records no generation.

  - kinds: AdoptedResource.services.k8s.aws
    evidence:
      level: docs
      repository: aws-controllers-k8s/runtime
      path: apis/core/v1alpha1/conditions.go
    checks:
      - *noError
      - is: ACK.Adopted
    waives:
      generation: Its status records no generation.

  # Only errors are reported, and the export is tried again whenever its source changes.
  - kinds: FieldExport.services.k8s.aws
    evidence:
      level: controller
      repository: aws-controllers-k8s/runtime
      path: pkg/runtime/field_export_reconciler.go
      commit: "95428e7b79a3"
    checks:
      - isNot: [ACK.Terminal, ACK.Recoverable]
    waives:
      status: An export that succeeds writes no condition.
      generation: Its status records no generation.

  - kinds: IAMRoleSelector.services.k8s.aws
    evidence:
      level: docs
      repository: aws-controllers-k8s/runtime
      path: apis/core/v1alpha1
    checks: []
