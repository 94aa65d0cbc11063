apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: promote
spec:
  release:
    from: { kind: Deployment, name: api, path: "{.spec.template.metadata.labels.version}" }
  timeout: 5d
  interval: 30s
  targets:
    - name: soak
      resource: { kind: Deployment, name: api }
      stableFor: 30m
    - name: errors
      prometheus:
        url: http://prometheus.monitoring:9090
        query: >-
          (sum(rate(http_requests_total{job="api",version="$(release)",code!~"[1-4].."}[5m])) or vector(0))
          / sum(rate(http_requests_total{job="api",version="$(release)"}[5m]))
        max: 0.01
      stableFor: 30m
      failureThreshold: 3
    - name: approval
      resource: { kind: ConfigMap, namespace: approvals, name: api-$(release), for: create }
    - name: smoke
      job: { cronJob: smoke-test }
