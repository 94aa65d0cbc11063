{{- if include "waitrequest.enabled" . }}
apiVersion: v1
kind: Service
metadata:
  name: waitrequest-metrics
  namespace: pepr-system
  labels:
    {{- include "waitrequest.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  # Each pod has figures of its own, and one that is not ready has the most to tell.
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: waitrequest
  ports:
    - { name: metrics, port: 8080, targetPort: metrics }
{{- with .Values.metrics.serviceMonitor }}
{{- if .enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: waitrequest
  namespace: pepr-system
  labels: {{- merge (dict) .labels (include "waitrequest.labels" $ | fromYaml) | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "waitrequest.selector" "metrics" | nindent 6 }}
  endpoints:
    - port: metrics
      path: /metrics
      interval: {{ .interval }}
      {{- /* Otherwise a request's namespace is renamed exported_namespace, and pepr-system takes its place. */}}
      honorLabels: true
{{- end }}
{{- end }}
{{- end }}
