# Generated from capabilities/api by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: waitrequests.waitrequest.dev
spec:
  group: waitrequest.dev
  scope: Namespaced
  names:
    kind: WaitRequest
    plural: waitrequests
    singular: waitrequest
    shortNames:
      - wr
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      selectableFields:
        - jsonPath: .status.phase
      additionalPrinterColumns:
        - name: Phase
          type: string
          jsonPath: .status.phase
        - name: Met
          type: string
          jsonPath: .status.progress
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Message
          type: string
          jsonPath: .status.message
        - name: Deadline
          type: string
          jsonPath: .status.deadline
          priority: 1
      schema:
        openAPIV3Schema:
          description: WaitRequest waits until its targets are met, one fails, or its
            deadline passes, and says what blocks.
          type: object
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                targets:
                  minItems: 1
                  maxItems: 32
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        description: "A unique name to show in status. Default: like Deployment/api."
                        type: string
                        minLength: 1
                        maxLength: 253
                      resource:
                        type: object
                        properties:
                          kind:
                            type: string
                            maxLength: 320
                            pattern: ^[A-Za-z][-A-Za-z0-9.]*$
                            description: "Whatever kubectl takes, in any case: Deployment, deploy,
                              deployments.apps."
                          apiVersion:
                            description: "Default: the server's preferred version."
                            type: string
                            maxLength: 320
                            pattern: ^([a-z0-9][-a-z0-9.]*\/)?[a-z][-a-z0-9]*$
                          namespace:
                            description: "Default: the request's. \"*\" for all, with selector or all.
                              Ignored for cluster-scoped kinds."
                            type: string
                            maxLength: 63
                            pattern: ^([*]|[a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                          name:
                            description: One object.
                            type: string
                            minLength: 1
                            maxLength: 253
                            pattern: ^[^/%]+$
                          names:
                            description: Several objects. One that is missing counts as Pending.
                            minItems: 1
                            maxItems: 1000
                            type: array
                            items:
                              type: string
                              minLength: 1
                              maxLength: 253
                              pattern: ^[^/%]+$
                          selector:
                            description: The objects with these labels. They may come and go during the
                              wait.
                            type: object
                            properties:
                              matchLabels:
                                description: Labels that an object must have, with these values.
                                type: object
                                additionalProperties:
                                  type: string
                                  maxLength: 63
                              matchExpressions:
                                description: Further requirements, all of which must hold.
                                type: array
                                items:
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                      maxLength: 317
                                      description: The label's key.
                                    operator:
                                      type: string
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                      description: How the label relates to the values.
                                    values:
                                      description: For In and NotIn.
                                      type: array
                                      items:
                                        type: string
                                        maxLength: 63
                                  required:
                                    - key
                                    - operator
                          all:
                            description: "true: every object of the kind in the namespace."
                            type: boolean
                          minCount:
                            description: "With selector or all: fewer matches is Pending. Default 1; 0 lets
                              none pass."
                            type: integer
                            minimum: 0
                            maximum: 2147483647
                          atLeast:
                            description: 'How many of the set must be met: a number, or a percentage like
                              "80%", rounded up. Default: all.'
                            x-kubernetes-int-or-string: true
                          for:
                            description: "The goal: ready (the default), create, delete,
                              condition=Type[=Status], jsonpath={path}[=value]
                              or cel=expression."
                            type: string
                            maxLength: 4096
                          failOn:
                            description: "Tests that fail the object at once, and outrank for: condition=,
                              jsonpath=, cel=, delete or stuck."
                            maxItems: 16
                            type: array
                            items:
                              type: string
                              maxLength: 4096
                          ignoreGeneration:
                            description: Skip the stale-status check, for controllers that never advance
                              observedGeneration.
                            type: boolean
                        required:
                          - kind
                        description: Any Kubernetes object, or a set of them.
                        x-kubernetes-validations:
                          - rule: "(has(self.name) ? 1 : 0) + (has(self.names) ? 1 : 0) +
                              (has(self.selector) ? 1 : 0) + (has(self.all) ? 1
                              : 0) == 1"
                            message: set exactly one of name, names, selector, all
                    x-kubernetes-validations:
                      - rule: "(has(self.resource) ? 1 : 0) == 1"
                        message: set exactly one of resource
                  description: What to wait for. Each has an optional name and exactly one target
                    type.
                require:
                  default: All
                  description: "All: met at the same time. Any: one is met. InOrder: each is
                    judged only once the one before is met."
                  type: string
                  enum:
                    - All
                    - Any
                    - InOrder
                timeout:
                  default: 10m
                  description: One deadline for the request, from status.startTime. 0s looks once.
                    At most 365d.
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - rule: type(self) == string &&
                        self.matches('^(([0-9]+[.][0-9]*|[.]?[0-9]+)(ns|us|µs|μs|ms|s|m|h|d))+$')
                      message: must be a duration with a unit, such as 90s, 5m, 1h30m or 2d
                  maxLength: 64
                interval:
                  default: 5s
                  description: Time between looks, at least 1s. A change to a watched object
                    causes a look at once.
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - rule: type(self) == string &&
                        self.matches('^(([0-9]+[.][0-9]*|[.]?[0-9]+)(ns|us|µs|μs|ms|s|m|h|d))+$')
                      message: must be a duration with a unit, such as 90s, 5m, 1h30m or 2d
                  maxLength: 64
                initialWait:
                  default: 0s
                  description: Pause between a first look that was not met and the second.
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - rule: type(self) == string &&
                        self.matches('^(([0-9]+[.][0-9]*|[.]?[0-9]+)(ns|us|µs|μs|ms|s|m|h|d))+$')
                      message: must be a duration with a unit, such as 90s, 5m, 1h30m or 2d
                  maxLength: 64
                successThreshold:
                  default: 1
                  description: Consecutive met looks, at least interval apart, before a target
                    counts as met.
                  type: integer
                  minimum: 1
                  maximum: 2147483647
                stableFor:
                  default: 0s
                  description: How long a target must stay met. A flap resets it.
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - rule: type(self) == string &&
                        self.matches('^(([0-9]+[.][0-9]*|[.]?[0-9]+)(ns|us|µs|μs|ms|s|m|h|d))+$')
                      message: must be a duration with a unit, such as 90s, 5m, 1h30m or 2d
                  maxLength: 64
                runId:
                  description: Free text. Changing it, like any change but cancel or the TTL,
                    starts a new run.
                  type: string
                  maxLength: 1024
                cancel:
                  default: false
                  description: Ends a running wait as Cancelled. Clearing it starts that wait
                    again.
                  type: boolean
                ttlSecondsAfterFinished:
                  description: "Deletes the request this long after its verdict. Default: never."
                  type: integer
                  minimum: 0
                  maximum: 2147483647
              required:
                - targets
              description: What to wait for, and for how long.
            status:
              type: object
              properties:
                observedGeneration:
                  default: -1
                  type: integer
                  description: The generation that this status is about.
                  format: int64
                phase:
                  description: Waiting, or the verdict.
                  type: string
                  enum:
                    - Waiting
                    - Succeeded
                    - Failed
                    - TimedOut
                    - Cancelled
                conditions:
                  description: Ready is true on Succeeded, Reconciling on Waiting, and Stalled
                    otherwise.
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    type: object
                    properties:
                      type:
                        type: string
                        description: Ready, Reconciling or Stalled.
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        description: Whether the condition holds.
                      reason:
                        type: string
                        description: The phase, or InvalidSpec.
                      message:
                        type: string
                        description: The same as status.message.
                      observedGeneration:
                        type: integer
                        description: The generation that this condition is about.
                        format: int64
                      lastTransitionTime:
                        type: string
                        description: When this condition's status last changed.
                        format: date-time
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - observedGeneration
                      - lastTransitionTime
                startTime:
                  type: string
                  description: When this run began.
                  format: date-time
                deadline:
                  type: string
                  description: When this run times out.
                  format: date-time
                completionTime:
                  type: string
                  description: When the verdict was reached.
                  format: date-time
                progress:
                  description: Targets met, like 2/3.
                  type: string
                message:
                  description: What blocks, down to the root cause.
                  type: string
                specHash:
                  description: Identifies the spec, apart from cancel and the TTL.
                  type: string
                cacheID:
                  description: Identifies this write. The label waitrequest.dev/cacheID follows
                    it.
                  type: string
                targets:
                  description: Each target, in spec order.
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        description: The target's name.
                      state:
                        type: string
                        enum:
                          - Pending
                          - Met
                          - Failed
                        description: How the target stands.
                      reason:
                        type: string
                        description: Why, in CamelCase.
                      message:
                        type: string
                        description: Why, in words.
                      memory:
                        description: The operator's notes. Their content may change.
                        type: string
                    required:
                      - name
                      - state
                      - reason
                      - message
              description: How the wait stands.
              default:
                observedGeneration: -1
