project: Tekton
rules:
  - kinds: PipelineRun,TaskRun,CustomRun,Run.tekton.dev
    evidence:
      level: docs
      repository: tektoncd/pipeline
      path: pkg/apis/pipeline
    checks:
      - failsOn: Succeeded=False
      - is: Succeeded

  - kinds: ResolutionRequest.resolution.tekton.dev
    evidence:
      level: docs
      repository: tektoncd/pipeline
      path: pkg/apis/resolution
    checks:
      - failsOn: Succeeded=False
      - is: Succeeded

  - kinds: Task,ClusterTask,Pipeline,StepAction,VerificationPolicy,PipelineResource.tekton.dev
    evidence:
      level: docs
      repository: tektoncd/pipeline
      path: config/300-crds
    checks: []

  # With a Knative Service behind it, Ready is True whatever that Service's other conditions say.
  - kinds: EventListener.triggers.tekton.dev
    evidence:
      level: docs
      repository: tektoncd/triggers
      path: pkg/apis/triggers/v1beta1/event_listener_types.go
    checks:
      - isIfPresent: [Available, Progressing, ConfigurationsReady, RoutesReady]
      - isNot: ReplicaFailure
      - reasonIs: Progressing
        reasons: NewReplicaSetAvailable
      - is: Ready

  - kinds: Interceptor,ClusterInterceptor.triggers.tekton.dev
    evidence:
      level: docs
      repository: tektoncd/triggers
      path: pkg/apis/triggers/v1alpha1/cluster_interceptor_types.go
    checks:
      - field: status.address.url

  - kinds: Trigger,TriggerBinding,ClusterTriggerBinding,TriggerTemplate.triggers.tekton.dev
    evidence:
      level: docs
      repository: tektoncd/triggers
      path: pkg/apis/triggers/v1alpha1
    checks: []

  - kinds: "*.operator.tekton.dev"
    evidence:
      level: docs
      repository: tektoncd/operator
      path: pkg/apis/operator/v1alpha1
    checks:
      - is: Ready

  - kinds: Repository.pipelinesascode.tekton.dev
    evidence:
      level: docs
      repository: openshift-pipelines/pipelines-as-code
      path: pkg/apis/pipelinesascode/v1alpha1
    checks: []

  - kinds: Extension.dashboard.tekton.dev
    evidence:
      level: docs
      repository: tektoncd/dashboard
      path: config
    checks: []
