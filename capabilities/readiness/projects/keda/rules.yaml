project: KEDA
rules:
  # Active is False on a healthy object that has no work.
  - kinds: ScaledObject,ScaledJob.keda.sh
    evidence:
      level: docs
      repository: kedacore/keda
      path: apis/keda/v1alpha1/scaledobject_types.go
    checks:
      - pausedByAnnotation: autoscaling.keda.sh/paused
        value: "true"
      - pausedByAnnotation: autoscaling.keda.sh/paused-replicas
      - is: Ready
      - isNot: Fallback
      - named: triggersSeen

  - kinds: TriggerAuthentication,ClusterTriggerAuthentication.keda.sh
    evidence:
      level: docs
      repository: kedacore/keda
      path: controllers/keda/triggerauthentication_controller.go
    checks: []

  - kinds: CloudEventSource,ClusterCloudEventSource.eventing.keda.sh
    evidence:
      level: docs
      repository: kedacore/keda
      path: apis/eventing/v1alpha1/condition_types.go
    checks:
      - is: Active

  - kinds: HTTPScaledObject.http.keda.sh
    evidence:
      level: docs
      repository: kedacore/http-add-on
      path: operator/controllers/http/httpscaledobject_controller.go
    checks:
      - named: lastIsReady
    waives:
      condition=Ready: Earlier outcomes stay in the list, and only the last one counts.
