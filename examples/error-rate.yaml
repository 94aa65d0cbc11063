# Passes once release 1.4.2 has had at most 1% errors for 30 minutes, and fails on 3 bad looks in a row.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: error-rate
spec:
  release: { value: 1.4.2 }
  timeout: 2h
  interval: 30s
  targets:
    - name: errors
      prometheus:
        url: http://prometheus.monitoring:9090
        query: >-
          (sum(rate(http_requests_total{version="$(release)",code!~"[1-4].."}[5m])) or vector(0))
          / sum(rate(http_requests_total{version="$(release)"}[5m]))
        max: 0.01
      stableFor: 30m
      failureThreshold: 3
