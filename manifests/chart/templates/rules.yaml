{{- if and (include "waitrequest.enabled" .) .Values.rules }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: waitrequest-rules
  namespace: pepr-system
  labels: {{- include "waitrequest.labels" . | nindent 4 }}
data:
  rules.yaml: |
    {{- dict "rules" .Values.rules | toYaml | nindent 4 }}
{{- end }}
