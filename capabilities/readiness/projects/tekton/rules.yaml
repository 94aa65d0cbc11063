project: Tekton
rules:
  - kinds: PipelineRun,TaskRun,CustomRun,Run.tekton.dev
    evidence:
      level: controller
      repository: tektoncd/pipeline
      path: pkg/reconciler/pipelinerun/pipelinerun.go
      commit: "3ee1745ae5b2"
    checks:
      - failsOn: Succeeded=False
      - is: Succeeded
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: ResolutionRequest.resolution.tekton.dev
    evidence:
      level: controller
      repository: tektoncd/pipeline
      path: pkg/reconciler/resolutionrequest/resolutionrequest.go
      commit: "3ee1745ae5b2"
    checks:
      - failsOn: Succeeded=False
      - is: Succeeded
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: Task,ClusterTask,Pipeline,StepAction,VerificationPolicy,PipelineResource.tekton.dev
    evidence:
      level: controller
      repository: tektoncd/pipeline
      path: pkg/reconciler
      commit: "3ee1745ae5b2"
    checks: []

  # With a Knative Service behind it, Ready is True whatever that Service's other conditions say.
  - kinds: EventListener.triggers.tekton.dev
    evidence:
      level: controller
      repository: tektoncd/triggers
      path: pkg/reconciler/eventlistener/eventlistener.go
      commit: "088902973c89"
    checks:
      - isIfPresent: [Available, Progressing, ConfigurationsReady, RoutesReady]
      - isNot: ReplicaFailure
      - reasonIs: Progressing
        reasons: NewReplicaSetAvailable
      - is: Ready
      # Ready is also True while a new Deployment has no conditions to copy.
      - when: { shows: Deployment }
        then:
          - is: Available
    waives:
      generation: Its status records no generation.

  - kinds: Interceptor,ClusterInterceptor.triggers.tekton.dev
    evidence:
      level: controller
      repository: tektoncd/triggers
      path: pkg/reconciler/clusterinterceptor/clusterinterceptor.go
      commit: "088902973c89"
    checks:
      - field: status.address.url
    waives:
      generation: Its status records no generation.

  - kinds: Trigger,TriggerBinding,ClusterTriggerBinding,TriggerTemplate.triggers.tekton.dev
    evidence:
      level: controller
      repository: tektoncd/triggers
      path: pkg/reconciler
      commit: "088902973c89"
    checks: []

  - kinds: "*.operator.tekton.dev"
    evidence:
      level: controller
      repository: tektoncd/operator
      path: pkg/reconciler/shared/tektonconfig/tektonconfig.go
      commit: "390143289a66"
    checks:
      - is: Ready
    waives:
      generation: Only some of these kinds record a generation.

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
