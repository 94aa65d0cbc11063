{{- with .Values.metrics.dashboard }}
{{- if and (include "waitrequest.enabled" $) .enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: waitrequest-dashboard
  namespace: {{ .namespace | default "pepr-system" | quote }}
  labels: {{- merge (dict) (.labels | default dict) (dict "grafana_dashboard" "1") (include "waitrequest.labels" $ | fromYaml) | toYaml | nindent 4 }}
data:
  waitrequest.json: |
    {{- $.Files.Get "dashboard.json" | trim | nindent 4 }}
{{- end }}
{{- end }}
