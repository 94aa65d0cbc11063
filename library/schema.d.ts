// Generated from the schema by `make generate`. Do not edit.

export interface WaitSpec {
  /** What to wait for. Each has an optional name and exactly one target type. */
  targets: ReadonlyArray<Target>;
  /** All: met at the same time. Any: one is met. InOrder: each is judged only once the one before is met. Default: "All". */
  require?: "All" | "Any" | "InOrder" | undefined;
  /** One deadline for the request, from status.startTime. 0s looks once. At most 365d. Default: "10m". */
  timeout?: string | undefined;
  /** Time between looks, at least 1s. A change to a watched object causes a look at once. Default: "5s". */
  interval?: string | undefined;
  /** Pause between a first look that was not met and the second. Default: "0s". */
  initialWait?: string | undefined;
  /** Consecutive met looks, at least interval apart, before a target counts as met. Default: 1. */
  successThreshold?: number | undefined;
  /** How long a target must stay met. A flap resets it. Default: "0s". */
  stableFor?: string | undefined;
  /** Once: the verdict is final for this spec. Continuous: it keeps following the targets. Default: "Once". */
  mode?: "Once" | "Continuous" | undefined;
  /** Which release the verdict is about: value or from. Targets use it as $(release), and CEL as release. */
  release?: {
    /** The release, as text. */
    value?: string | undefined;
    /** The object that names the release. Each change starts a new run. Not a Secret. */
    from?: {
      /** Whatever kubectl takes, in any case: Deployment, deploy, deployments.apps. */
      kind: string;
      /** Default: the server's preferred version. */
      apiVersion?: string | undefined;
      /** Default: the request's. Ignored for cluster-scoped kinds. */
      namespace?: string | undefined;
      /** Look in another cluster, with the token or certificate in this kubeconfig. */
      cluster?: {
        /** A Secret in the request's namespace that holds a kubeconfig. */
        secret: string;
        /** Its key. Default: value, then value.yaml. */
        key?: string | undefined;
      } | undefined;
      /** The object's name. */
      name: string;
      /** A JSONPath to one value. Default, for an Argo CD Application and Flux's kinds: the revision. */
      path?: string | undefined;
    } | undefined;
  } | undefined;
  /** Continuous only: stays Succeeded until its targets have been unmet for this long. A failure closes it at once. Default: 0s. */
  closeAfter?: string | undefined;
  /** Free text. Changing it, like any change but cancel, override or the TTL, starts a new run. */
  runId?: string | undefined;
  /** Set by waitrequest wait to start a new run. Leave it out of manifests. */
  rerun?: {
    /** A run for this generation, or an earlier one, is over. */
    after: number;
    /** Indexes of the targets that keep what they remember, such as a Job's result. */
    keep?: ReadonlyArray<number> | undefined;
  } | undefined;
  /** Set by waitrequest override: the request is Succeeded whatever its targets say. Leave it out of manifests. */
  override?: {
    /** When it ends, at most 24 hours ahead. */
    until: string;
    /** Why, for the message and the Event. */
    reason: string;
  } | undefined;
  /** Ends a running wait as Cancelled. Clearing it starts that wait again. Default: false. */
  cancel?: boolean | undefined;
  /** Deletes the request this long after its verdict. Default: never. Not with Continuous. */
  ttlSecondsAfterFinished?: number | undefined;
}

export interface Target {
  /** A unique name to show in status. Default: like Deployment/api. */
  name?: string | undefined;
  /** In place of spec.stableFor, for this target. */
  stableFor?: string | undefined;
  /** In place of spec.successThreshold, for this target. */
  successThreshold?: number | undefined;
  /** Fails the target after this many looks in a row, at least interval apart, that saw a value out of range or met failOn. Without it, prometheus never fails, and failOn fails at once. */
  failureThreshold?: number | undefined;
  /** Any Kubernetes object, or a set of them. */
  resource?: {
    /** Whatever kubectl takes, in any case: Deployment, deploy, deployments.apps. */
    kind: string;
    /** Default: the server's preferred version. */
    apiVersion?: string | undefined;
    /** Default: the request's. "*" for all, with selector or all. Ignored for cluster-scoped kinds. */
    namespace?: string | undefined;
    /** Look in another cluster, with the token or certificate in this kubeconfig. */
    cluster?: {
      /** A Secret in the request's namespace that holds a kubeconfig. */
      secret: string;
      /** Its key. Default: value, then value.yaml. */
      key?: string | undefined;
    } | undefined;
    /** One object. */
    name?: string | undefined;
    /** Several objects. One that is missing counts as Pending. */
    names?: ReadonlyArray<string> | undefined;
    /** The objects with these labels. They may come and go during the wait. */
    selector?: {
      /** Labels that an object must have, with these values. */
      matchLabels?: Record<string, string> | undefined;
      /** Further requirements, all of which must hold. */
      matchExpressions?: ReadonlyArray<{
        /** The label's key. */
        key: string;
        /** How the label relates to the values. */
        operator: "In" | "NotIn" | "Exists" | "DoesNotExist";
        /** For In and NotIn. */
        values?: ReadonlyArray<string> | undefined;
      }> | undefined;
    } | undefined;
    /** true: every object of the kind in the namespace. */
    all?: boolean | undefined;
    /** Narrows selector or all, as in kubectl: spec.nodeName=node-1. */
    fieldSelector?: string | undefined;
    /** With selector or all: fewer matches is Pending. 0 lets none pass. Default: 1. */
    minCount?: number | undefined;
    /** How many of the set must be met: a number, or a percentage like "80%", rounded up. Default: all. */
    atLeast?: number | string | undefined;
    /** Tests that say which version of the object is meant: condition=, jsonpath= or cel=. Until all hold, neither for nor failOn is tried. */
    when?: ReadonlyArray<string> | undefined;
    /** The goal: ready, available, create, delete, condition=Type[=Status], jsonpath={path}[=value] or cel=expression. Default: ready. */
    for?: string | undefined;
    /** Tests that fail the object at once, and outrank for: condition=, jsonpath=, cel=, delete, stuck, or stuck=2m for any root cause that stands for that long. */
    failOn?: ReadonlyArray<string> | undefined;
    /** Skip the stale-status check, for controllers that never advance observedGeneration. */
    ignoreGeneration?: boolean | undefined;
  } | undefined;
  /** An EKS cluster, nodegroup, addon or update. */
  eks?: {
    /** The AWS region, like eu-west-1. */
    region: string;
    /** The cluster's name. */
    cluster: string;
    /** Wait for this nodegroup of the cluster. */
    nodegroup?: string | undefined;
    /** Wait for this addon of the cluster. */
    addon?: string | undefined;
    /** Follow this update of the cluster, nodegroup or addon. */
    updateId?: string | undefined;
    /** It must also have this version. Quote it: "1.34". */
    version?: string | undefined;
    /** The status awaited, or delete. Default: ACTIVE; with updateId, Successful. */
    for?: string | undefined;
    /** A Secret in the request's namespace. Default: the operator's own identity. */
    credentialsSecret?: string | undefined;
  } | undefined;
  /** Azure virtual machines. */
  azureVM?: {
    /** The subscription's id, a GUID. */
    subscriptionId: string;
    /** The resource group that holds the VMs. */
    resourceGroup: string;
    /** The VMs, all of which must be in the state awaited. */
    names: ReadonlyArray<string>;
    /** The power state awaited, or delete. Default: running. */
    for?: string | undefined;
    /** A Secret in the request's namespace. Default: the operator's own identity. */
    credentialsSecret?: string | undefined;
  } | undefined;
  /** A command in a container, met when it exits with 0. */
  exec?: {
    /** The pod's name. */
    pod?: string | undefined;
    /** Picks one running pod with these labels: a ready one first, then by name. */
    selector?: {
      /** Labels that an object must have, with these values. */
      matchLabels?: Record<string, string> | undefined;
      /** Further requirements, all of which must hold. */
      matchExpressions?: ReadonlyArray<{
        /** The label's key. */
        key: string;
        /** How the label relates to the values. */
        operator: "In" | "NotIn" | "Exists" | "DoesNotExist";
        /** For In and NotIn. */
        values?: ReadonlyArray<string> | undefined;
      }> | undefined;
    } | undefined;
    /** The pod's namespace. Default: the request's. */
    namespace?: string | undefined;
    /** Default: the one in the pod's kubectl.kubernetes.io/default-container annotation, or its first. */
    container?: string | undefined;
    /** The program and its arguments. No shell reads them. It runs on every look. */
    command: ReadonlyArray<string>;
    /** Text that standard output must also hold. */
    stdoutContains?: string | undefined;
  } | undefined;
  /** A file in a container, optionally copied there first. */
  file?: {
    /** The pod's name. */
    pod?: string | undefined;
    /** Picks one running pod with these labels: a ready one first, then by name. */
    selector?: {
      /** Labels that an object must have, with these values. */
      matchLabels?: Record<string, string> | undefined;
      /** Further requirements, all of which must hold. */
      matchExpressions?: ReadonlyArray<{
        /** The label's key. */
        key: string;
        /** How the label relates to the values. */
        operator: "In" | "NotIn" | "Exists" | "DoesNotExist";
        /** For In and NotIn. */
        values?: ReadonlyArray<string> | undefined;
      }> | undefined;
    } | undefined;
    /** The pod's namespace. Default: the request's. */
    namespace?: string | undefined;
    /** Default: the one in the pod's kubectl.kubernetes.io/default-container annotation, or its first. */
    container?: string | undefined;
    /** An absolute path in the container. */
    path: string;
    /** The digest that the file must have, as 64 hex digits. */
    sha256?: string | undefined;
    /** Copies the file in first, whenever its digest differs from the source's. */
    copyFrom?: {
      /** A ConfigMap in the request's namespace. */
      configMap?: string | undefined;
      /** A Secret in the request's namespace. */
      secret?: string | undefined;
      /** The key to copy. Without it, every key becomes a file in the directory at path. */
      key?: string | undefined;
      /** A file of any size on this host, in place of a ConfigMap or a Secret. */
      localPath?: string | undefined;
    } | undefined;
  } | undefined;
  /** Waits until a URL gives a matching reply. */
  http?: {
    /** What to call. A short host name is a Service in the request's namespace. */
    url: string;
    /** Default: GET. */
    method?: "GET" | "HEAD" | "POST" | undefined;
    /** Text to send as the body. */
    body?: string | undefined;
    /** Status codes that count. Default: any 2xx. A listed redirect is not followed. */
    status?: ReadonlyArray<number> | undefined;
    /** Text that the body's first 1 MiB must hold. */
    bodyContains?: string | undefined;
    /** A CEL test over the JSON body, which is self: self.status == "UP". */
    cel?: string | undefined;
    /** A CEL test over the JSON body that fails the target. */
    failOn?: string | undefined;
    /** Headers to send. */
    headers?: Record<string, string> | undefined;
    /** A Secret in the request's namespace. Each key is sent as a header. */
    headersSecret?: string | undefined;
    /** Headers to send, each from a Secret: Header-Name: {secret, key}. */
    headersFrom?: Record<string, {
      /** A Secret in the request's namespace. */
      secret: string;
      /** The key whose value is used, without a final line break. */
      key: string;
    }> | undefined;
    /** A login for HTTP basic authentication. */
    basicAuth?: {
      /** Who logs in. */
      user?: string | undefined;
      /** The user, from a Secret's key. */
      userFrom?: {
        /** A Secret in the request's namespace. */
        secret: string;
        /** The key whose value is used, without a final line break. */
        key: string;
      } | undefined;
      /** The password, from a Secret's key. */
      passwordFrom: {
        /** A Secret in the request's namespace. */
        secret: string;
        /** The key whose value is used, without a final line break. */
        key: string;
      };
    } | undefined;
    /** A ConfigMap in the request's namespace with the only PEM certificates to trust. */
    caConfigMap?: string | undefined;
    /** As caConfigMap, but a Secret. */
    caSecret?: string | undefined;
    /** The name that the certificate must have. Default: the host. */
    serverName?: string | undefined;
    /** A Secret with the tls.crt and tls.key to present. */
    clientCertSecret?: string | undefined;
    /** Accept any certificate. Not with a credential. */
    insecureSkipVerify?: boolean | undefined;
  } | undefined;
  /** Waits until a TCP port accepts a connection and keeps it, or gives a matching reply. */
  tcp?: {
    /** host:port, like api:8080. A short name is a Service in the request's namespace. */
    address: string;
    /** Text to send once connected. */
    send?: string | undefined;
    /** Text that the reply's first 1 MiB must hold. Empty: any connection counts. */
    expect?: string | undefined;
    /** Use TLS. Default: false. */
    tls?: boolean | undefined;
    /** A ConfigMap in the request's namespace with the only PEM certificates to trust. */
    caConfigMap?: string | undefined;
    /** As caConfigMap, but a Secret. */
    caSecret?: string | undefined;
    /** The name that the certificate must have. Default: the host. */
    serverName?: string | undefined;
    /** A Secret with the tls.crt and tls.key to present. */
    clientCertSecret?: string | undefined;
    /** Accept any certificate. Not with a credential. */
    insecureSkipVerify?: boolean | undefined;
  } | undefined;
  /** Waits until a name resolves. */
  dns?: {
    /** The name to look up. A short name is a Service in the request's namespace. */
    name: string;
    /** The record type. Default: A or AAAA. */
    type?: "A" | "AAAA" | "CNAME" | "MX" | "NS" | "SRV" | "TXT" | undefined;
    /** A whole record that must be among the answers. For SRV, host or host:port. */
    contains?: string | undefined;
  } | undefined;
  /** Waits until the standard gRPC health check says SERVING. */
  grpc?: {
    /** host:port, like api:8080. A short name is a Service in the request's namespace. */
    address: string;
    /** The service to ask about. Default: the server as a whole. */
    service?: string | undefined;
    /** Use TLS. Default: false. */
    tls?: boolean | undefined;
    /** A ConfigMap in the request's namespace with the only PEM certificates to trust. */
    caConfigMap?: string | undefined;
    /** As caConfigMap, but a Secret. */
    caSecret?: string | undefined;
    /** The name that the certificate must have. Default: the host. */
    serverName?: string | undefined;
    /** A Secret with the tls.crt and tls.key to present. */
    clientCertSecret?: string | undefined;
    /** Accept any certificate. Not with a credential. */
    insecureSkipVerify?: boolean | undefined;
  } | undefined;
  /** Waits until PostgreSQL listens or, with a user, answers a query. */
  postgres?: {
    /** host:port, like api:8080. A short name is a Service in the request's namespace. */
    address: string;
    /** The database to open. */
    database?: string | undefined;
    /** Who logs in. With no user, the listener need only answer. */
    user?: string | undefined;
    /** The user, from a Secret's key. */
    userFrom?: {
      /** A Secret in the request's namespace. */
      secret: string;
      /** The key whose value is used, byte for byte. */
      key: string;
    } | undefined;
    /** The password, from a key of a Secret in the request's namespace. */
    passwordFrom?: {
      /** A Secret in the request's namespace. */
      secret: string;
      /** The key whose value is used, byte for byte. */
      key: string;
    } | undefined;
    /** One read-only statement. Without cel, it must return a value that is not false, 0, NULL or off. */
    query?: string | undefined;
    /** A CEL test over self.rows. */
    cel?: string | undefined;
    /** true: TLS, verified. false: plain text. Default: TLS where it is offered, unverified. */
    tls?: boolean | undefined;
    /** A ConfigMap in the request's namespace with the only PEM certificates to trust. */
    caConfigMap?: string | undefined;
    /** As caConfigMap, but a Secret. */
    caSecret?: string | undefined;
    /** The name that the certificate must have. Default: the host. */
    serverName?: string | undefined;
    /** A Secret with the tls.crt and tls.key to present. */
    clientCertSecret?: string | undefined;
    /** Accept any certificate. Not with a credential. */
    insecureSkipVerify?: boolean | undefined;
  } | undefined;
  /** Waits until MySQL or MariaDB listens or, with a user, answers a query. */
  mysql?: {
    /** host:port, like api:8080. A short name is a Service in the request's namespace. */
    address: string;
    /** The database to open. */
    database?: string | undefined;
    /** Who logs in. With no user, the listener need only answer. */
    user?: string | undefined;
    /** The user, from a Secret's key. */
    userFrom?: {
      /** A Secret in the request's namespace. */
      secret: string;
      /** The key whose value is used, byte for byte. */
      key: string;
    } | undefined;
    /** The password, from a key of a Secret in the request's namespace. */
    passwordFrom?: {
      /** A Secret in the request's namespace. */
      secret: string;
      /** The key whose value is used, byte for byte. */
      key: string;
    } | undefined;
    /** One read-only statement. Without cel, it must return a value that is not false, 0, NULL or off. */
    query?: string | undefined;
    /** A CEL test over self.rows. */
    cel?: string | undefined;
    /** true: TLS, verified. false: plain text. Default: TLS where it is offered, unverified. */
    tls?: boolean | undefined;
    /** A ConfigMap in the request's namespace with the only PEM certificates to trust. */
    caConfigMap?: string | undefined;
    /** As caConfigMap, but a Secret. */
    caSecret?: string | undefined;
    /** The name that the certificate must have. Default: the host. */
    serverName?: string | undefined;
    /** A Secret with the tls.crt and tls.key to present. */
    clientCertSecret?: string | undefined;
    /** Accept any certificate. Not with a credential. */
    insecureSkipVerify?: boolean | undefined;
  } | undefined;
  /** Waits until Redis or Valkey serves data, or a Sentinel reaches its masters. */
  redis?: {
    /** host:port, like api:8080. A short name is a Service in the request's namespace. */
    address: string;
    /** Who logs in. Default: the default user. */
    user?: string | undefined;
    /** The password, from a key of a Secret in the request's namespace. */
    passwordFrom?: {
      /** A Secret in the request's namespace. */
      secret: string;
      /** The key whose value is used, byte for byte. */
      key: string;
    } | undefined;
    /** The database's number. Default: 0. */
    database?: number | undefined;
    /** A key that must exist. */
    key?: string | undefined;
    /** A CEL test over the fields of INFO: self.role == "master". */
    cel?: string | undefined;
    /** Use TLS. Default: false. */
    tls?: boolean | undefined;
    /** A ConfigMap in the request's namespace with the only PEM certificates to trust. */
    caConfigMap?: string | undefined;
    /** As caConfigMap, but a Secret. */
    caSecret?: string | undefined;
    /** The name that the certificate must have. Default: the host. */
    serverName?: string | undefined;
    /** A Secret with the tls.crt and tls.key to present. */
    clientCertSecret?: string | undefined;
    /** Accept any certificate. Not with a credential. */
    insecureSkipVerify?: boolean | undefined;
  } | undefined;
  /** Waits until a query gives at least one sample, and every sample is in range. */
  prometheus?: {
    /** The server, with its path prefix if it has one. A short host name is a Service in the request's namespace. */
    url: string;
    /** An instant query, in PromQL. */
    query: string;
    /** The lowest value that is in range. */
    min?: number | undefined;
    /** The highest value that is in range. */
    max?: number | undefined;
    /** Headers to send. */
    headers?: Record<string, string> | undefined;
    /** A Secret in the request's namespace. Each key is sent as a header. */
    headersSecret?: string | undefined;
    /** Headers to send, each from a Secret: Header-Name: {secret, key}. */
    headersFrom?: Record<string, {
      /** A Secret in the request's namespace. */
      secret: string;
      /** The key whose value is used, without a final line break. */
      key: string;
    }> | undefined;
    /** A login for HTTP basic authentication. */
    basicAuth?: {
      /** Who logs in. */
      user?: string | undefined;
      /** The user, from a Secret's key. */
      userFrom?: {
        /** A Secret in the request's namespace. */
        secret: string;
        /** The key whose value is used, without a final line break. */
        key: string;
      } | undefined;
      /** The password, from a Secret's key. */
      passwordFrom: {
        /** A Secret in the request's namespace. */
        secret: string;
        /** The key whose value is used, without a final line break. */
        key: string;
      };
    } | undefined;
    /** A ConfigMap in the request's namespace with the only PEM certificates to trust. */
    caConfigMap?: string | undefined;
    /** As caConfigMap, but a Secret. */
    caSecret?: string | undefined;
    /** The name that the certificate must have. Default: the host. */
    serverName?: string | undefined;
    /** A Secret with the tls.crt and tls.key to present. */
    clientCertSecret?: string | undefined;
    /** Accept any certificate. Not with a credential. */
    insecureSkipVerify?: boolean | undefined;
  } | undefined;
  /** Waits until the API server, and every webhook, would admit an object. It creates nothing. */
  dryRun?: {
    /** A whole manifest. Its namespace is the request's by default. */
    object: Record<string, unknown>;
  } | undefined;
  /** Runs one Job for each run, with WAITREQUEST_RELEASE set, and waits for it to complete. */
  job?: {
    /** The CronJob whose template is run, in the request's namespace. It is usually suspended. */
    cronJob: string;
  } | undefined;
  /** Waits until a time has passed, or for a window of the day. */
  time?: {
    /** An RFC 3339 time, like 2030-01-31T09:00:00Z. */
    after?: string | undefined;
    /** When a daily window opens, like "09:00". */
    from?: string | undefined;
    /** When it closes, like "17:00" or "24:00". Before from, it crosses midnight. */
    until?: string | undefined;
    /** The days on which it opens. Default: all. */
    days?: ReadonlyArray<"Mon" | "Tue" | "Wed" | "Thu" | "Fri" | "Sat" | "Sun"> | undefined;
    /** Of the window, like Europe/Berlin. Default: UTC. */
    timeZone?: string | undefined;
  } | undefined;
  /** A program on this host and its arguments, met when it exits with 0. No shell runs. */
  command?: ReadonlyArray<string> | undefined;
}

export interface WaitStatus {
  /** The generation that this status is about. */
  observedGeneration: number;
  /** Waiting, or the verdict. */
  phase: "Waiting" | "Succeeded" | "Failed" | "TimedOut" | "Cancelled";
  /** Ready is true on Succeeded, Reconciling on Waiting, and Stalled otherwise. */
  conditions: Array<Condition>;
  /** When this run began. */
  startTime: string;
  /** When this run times out. */
  deadline: string;
  /** When the verdict was reached. */
  completionTime?: string;
  /** When an override ends, or a Continuous success expires unless the operator renews it. A success that is past it, or a Continuous one with none, counts as Waiting. */
  validUntil: string;
  /** Since when the targets have been unmet, while closeAfter keeps it Succeeded. */
  unmetSince: string;
  /** The release that this status is about. */
  release: string;
  /** While it is Waiting, Failed or TimedOut: when this run began, or when it last left Succeeded if it is Continuous or has release.from. */
  blockedSince: string;
  /** Targets met, like 2/3. */
  progress: string;
  /** What blocks, down to the root cause. */
  message: string;
  /** Each target, in spec order. */
  targets: Array<TargetStatus>;
}

export interface TargetStatus {
  /** The target's name. */
  name: string;
  /** How the target stands. */
  state: "Pending" | "Met" | "Failed";
  /** Why, in CamelCase. */
  reason: string;
  /** Why, in words. */
  message: string;
  /** When its state last changed. */
  since?: string;
  /** How many objects a set has, while it is met. */
  members?: number;
  /** The operator's count for failureThreshold. Its form may change. */
  strikes?: string;
}

export interface Condition {
  /** Ready, Reconciling or Stalled. */
  type: string;
  /** Whether the condition holds. */
  status: "True" | "False" | "Unknown";
  /** The phase, Overridden or InvalidSpec. */
  reason: string;
  /** The same as status.message. */
  message: string;
  /** The generation that this condition is about. */
  observedGeneration: number;
  /** When this condition's status last changed. */
  lastTransitionTime: string;
}
