project: AWS Controllers for Kubernetes
shared:
  - &noError
    all:
      - failsOn: ACK.Terminal
      - isNot: ACK.Recoverable
rules:
  - kinds: "**.services.k8s.aws"
    evidence:
      level: docs
      repository: aws-controllers-k8s/runtime
      path: apis/core/v1alpha1/conditions.go
    checks:
      - *noError
      - isIfPresent: ACK.ReferencesResolved
      - is: ACK.ResourceSynced
      - isIfPresent: Ready

  - kinds: AdoptedResource.services.k8s.aws
    evidence:
      level: docs
      repository: aws-controllers-k8s/runtime
      path: apis/core/v1alpha1/conditions.go
    checks:
      - *noError
      - is: ACK.Adopted

  # Only errors are reported, and the export is tried again whenever its source changes.
  - kinds: FieldExport.services.k8s.aws
    evidence:
      level: docs
      repository: aws-controllers-k8s/runtime
      path: pkg/runtime/field_export_reconciler.go
    checks:
      - isNot: [ACK.Terminal, ACK.Recoverable]
    waives:
      status: Its status is optional.

  - kinds: IAMRoleSelector.services.k8s.aws
    evidence:
      level: docs
      repository: aws-controllers-k8s/runtime
      path: apis/core/v1alpha1
    checks: []
