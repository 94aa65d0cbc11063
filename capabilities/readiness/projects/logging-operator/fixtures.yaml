- healthy:
    apiVersion: logging.banzaicloud.io/v1beta1
    kind: Logging
    metadata: { name: main, generation: 2 }
    spec: { controlNamespace: logs, fluentd: {} }
    status:
      configCheckResults: { a1: true }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: not checked yet
  broken:
    - why: the check failed
      with: { status: { configCheckResults: { b2: false } } }
      says: check failed
  alsoHealthy:
    - why: checks are off
      with: { spec: { flowConfigCheckDisabled: true }, status: null }
    - why: it has a notice
      with: { status: { problems: [inline agents are deprecated] } }

- healthy:
    apiVersion: logging.banzaicloud.io/v1beta1
    kind: Flow
    metadata: { name: shop, generation: 2 }
    spec: { localOutputRefs: [s3] }
    status:
      active: true
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: active is not set
  broken:
    - why: one output is missing
      with: { status: { problems: [dangling reference to s3] } }
      says: dangling

- healthy:
    apiVersion: logging.banzaicloud.io/v1beta1
    kind: Output
    metadata: { name: s3, generation: 2 }
    spec: { nullout: {} }
    status:
      active: false
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: active is not set

- healthy:
    apiVersion: logging.banzaicloud.io/v1beta1
    kind: LoggingRoute
    status: { tenants: [{ name: shop, namespaces: [shop] }] }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no status
  broken:
    - why: a tenant is unusable
      with: { status.problems: [tenant shop has no namespaces] }
      says: no namespaces
