apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: promote
spec:
  timeout: 5d
  interval: 30s
  targets:
    - name: soak
      stableFor: 30m
      resource:
        kind: Deployment
        name: api
        when: ['cel=spec.template.spec.containers[0].image.endsWith(":1.4.2")']
    - name: errors
      stableFor: 30m
      http:
        url: >-
          http://prometheus.monitoring:9090/api/v1/query?query=
          (sum(rate(http_requests_total{job="api",version="1.4.2",code=~"5.."}[5m])) or vector(0))
          / sum(rate(http_requests_total{job="api",version="1.4.2"}[5m]))
        cel: size(self.data.result) == 1 && double(self.data.result[0].value[1]) < 0.01
    - name: hours
      time: { from: "09:00", until: "17:00", days: [Mon, Tue, Wed, Thu], timeZone: Europe/Berlin }
    - name: approval
      resource: { kind: ConfigMap, namespace: approvals, name: api-1.4.2, for: create }
