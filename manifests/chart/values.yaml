# False installs nothing, for a parent chart that has this one as a dependency.
enabled: true

image:
  # No image is published. Build and push your own: see docs/install.md.
  repository: waitrequest
  # Default: the chart's appVersion.
  tag: ""
  # sha256:..., used instead of the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets in pepr-system.
  pullSecrets: []

# trace, debug, info, warn or error.
logLevel: info

# Runs without the webhook. Anyone who can write a request can then use all of the watcher's rights.
trustAllAuthors: false

# GitOps controllers whose requests may read values in other namespaces, for a cluster with one team.
# User names, like system:serviceaccount:argocd:argocd-application-controller.
trustedAuthors: []

# What ready means for your own kinds: see docs/custom-kinds.md. A change restarts the watcher.
#   - kinds: Database.example.com
#     checks:
#       - is: Ready
rules: []

exec:
  # Lets the watcher run commands in any pod, for the exec and file targets.
  enabled: false

podGates:
  # Lets the watcher patch any pod, to remove waitrequest.dev/ scheduling gates. Unless
  # trustAllAuthors is on, it also adds a webhook that gates pods labelled waitrequest.dev/gate.
  # While this is off, a new pod with that label or such a gate is refused.
  enabled: false
  # While that webhook does not answer: Fail refuses labelled pods, and Ignore starts them ungated.
  failurePolicy: Fail

probes:
  # Lets probes dial the watcher pod's own loopback.
  allowLoopback: false

certificate:
  # Of the webhook's certificates, from 30s to 3650d. The operator issues and renews them.
  lifetime: 365d

rbac:
  # What the watcher may list and watch, in every namespace. It is never granted get on these.
  # When you narrow this, keep what your features need:
  #   pods                       readiness of Services, root causes, failOn stuck (exec.enabled and podGates.enabled add it)
  #   replicasets                root causes and failOn stuck, for Deployments; sets of pods
  #   deployments, statefulsets, daemonsets   sets of their pods
  #   services, endpointslices   readiness of Services and of webhook configurations
  #   nodes                      root causes of a pod on a lost node; readiness of a DaemonSet that wants no pods
  #   jobs                       job targets, and the pods of a Job that has ended
  #   namespaces                 a note when a target's namespace does not exist
  #   clusterserviceversions     readiness of OLM Subscriptions
  #   events                     root causes that only an Event tells
  #   persistentvolumeclaims     root causes of a pod that waits for a claim
  #   storageclasses             root causes of PersistentVolumeClaims
  #   customresourcedefinitions  rules on a CRD, custom kinds that have no status, and delete once a kind is gone
  #   secrets                    each field that names a Secret, like passwordFrom
  #   configmaps                 caConfigMap, copyFrom.configMap
  targets:
    - apiGroups: ["*"]
      resources: ["*"]
  # The kinds that a dryRun target may try, such as { apiGroups: [cert-manager.io], resources: [certificates] }.
  # RBAC has no verb for a dry run, so this is a real right to create them, in every namespace.
  # With pods or any workload, the watcher could run as any service account.
  dryRun: []
  # Adds WaitRequests to the built-in view, edit and admin roles.
  aggregate: true

# The watcher's own cloud identity. The admission pods never get one.
cloud:
  aws:
    # For IRSA. EKS Pod Identity needs no value: associate pepr-system/waitrequest-watcher.
    roleArn: ""
  azure:
    # For workload identity.
    clientId: ""
    # Default: the cluster's tenant.
    tenantId: ""

admission:
  replicas: 2
  # Lets a drain evict one ready pod at a time, and any pod that is not ready.
  disruptionBudget: true
  resources:
    requests: { cpu: 50m, memory: 128Mi }
    limits: { memory: 384Mi }
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # Default: spread over nodes and zones where possible.
  topologySpreadConstraints: []
  priorityClassName: ""
  podLabels: {}
  podAnnotations: {}
  serviceAccountAnnotations: {}
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

# Each name adds a watcher Deployment for the requests labelled waitrequest.dev/shard=<name>.
# The default watcher takes the rest.
shards: []

# These apply to the default watcher and to each shard.
watcher:
  # One acts, and the others stand by.
  replicas: 2
  # See docs/performance.md for sizing. Node.js's heap may take 75% of the limit, unless extraEnv
  # sets --max-old-space-size in NODE_OPTIONS.
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }
  # What one namespace's requests may hold, like 256Mi. Default: a third of what the limit leaves.
  namespaceMemory: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # Default: spread over nodes and zones where possible.
  topologySpreadConstraints: []
  priorityClassName: ""
  podLabels: {}
  podAnnotations: {}
  serviceAccountAnnotations: {}
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

# Set these to null where the platform assigns them.
podSecurityContext:
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532

metrics:
  # A series for each blocked request. The alert rules and the dashboard turn it on.
  perRequest: false
  # This and prometheusRule need the Prometheus operator's CRDs.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  prometheusRule:
    enabled: false
    labels: {}
    # How long a request is blocked before its namespace is alerted.
    blockedFor: 15m
  # A ConfigMap for Grafana's sidecar, labelled grafana_dashboard: "1".
  dashboard:
    enabled: false
    labels: {}
    # One that the sidecar searches.
    namespace: pepr-system
