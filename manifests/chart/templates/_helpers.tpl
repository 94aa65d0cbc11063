{{/* Empty if it is off. After --reuse-values from a release without `enabled`, that is missing. */}}
{{- define "waitrequest.enabled" -}}
{{- if ne (toString .Values.enabled) "false" }}true{{ end -}}
{{- end }}

{{- define "waitrequest.labels" -}}
app.kubernetes.io/name: waitrequest
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" | trunc 63 | quote }}
{{- end }}

{{/* Takes a component. It leaves out the release, so that the plain YAML selects the same pods. */}}
{{- define "waitrequest.selector" -}}
app.kubernetes.io/name: waitrequest
app.kubernetes.io/component: {{ . }}
{{- end }}

{{- define "waitrequest.image" -}}
{{- with .Values.image -}}
{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end }}
{{- end }}

{{/* Takes the root and a role. Binds the role's ClusterRole and Role to its service account. */}}
{{- define "waitrequest.bindings" -}}
{{- range $kind := list "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: waitrequest-{{ $.role }}
  {{- if eq $kind "Role" }}
  namespace: pepr-system
  {{- end }}
  labels: {{- include "waitrequest.labels" $.root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: waitrequest-{{ $.role }}
subjects:
  - kind: ServiceAccount
    name: waitrequest-{{ $.role }}
    namespace: pepr-system
{{- end }}
{{- end }}

{{/* Pepr does not start without its two stores. The list tells when their kind is served. */}}
{{- define "waitrequest.storeRules" -}}
- apiGroups: [pepr.dev]
  resources: [peprstores]
  verbs: [list]
- apiGroups: [pepr.dev]
  resources: [peprstores]
  resourceNames: [pepr-waitrequest-store, pepr-waitrequest-schedule]
  verbs: [get, watch, create, patch]
{{- end }}

{{/* The annotations of the watcher's service account, or nothing. */}}
{{- define "waitrequest.watcherAnnotations" -}}
{{- $all := deepCopy (.Values.watcher.serviceAccountAnnotations | default dict) }}
{{- with .Values.cloud }}
{{- if and .azure.tenantId (not .azure.clientId) }}
{{- fail "cloud.azure.tenantId does nothing alone: set cloud.azure.clientId too" }}
{{- end }}
{{- with .aws.roleArn }}{{ $_ := set $all "eks.amazonaws.com/role-arn" . }}{{ end }}
{{- with .azure.clientId }}{{ $_ := set $all "azure.workload.identity/client-id" . }}{{ end }}
{{- with .azure.tenantId }}{{ $_ := set $all "azure.workload.identity/tenant-id" . }}{{ end }}
{{- end }}
{{- with $all }}{{ toYaml . }}{{ end }}
{{- end }}

{{/* Takes a duration, like 1h30m. */}}
{{- define "waitrequest.seconds" -}}
{{- $units := dict "s" 1 "m" 60 "h" 3600 "d" 86400 }}
{{- $total := 0 }}
{{- range regexFindAll "[0-9]+[smhd]" . -1 }}
{{- $total = add $total (mul (regexFind "[0-9]+" . | atoi) (get $units (regexFind "[smhd]" .))) }}
{{- end }}
{{- $total }}
{{- end }}

{{/* Takes a memory quantity. Gives its mebibytes, or nothing for a form that it does not know. */}}
{{- define "waitrequest.mebibytes" -}}
{{- $text := toString . -}}
{{- $number := regexFind "^[0-9.]+(e[+]?[0-9]+)?" $text -}}
{{- $units := dict "" 1 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 -}}
{{- with and $number (get $units (trimPrefix $number $text)) }}{{ divf (mulf $number .) 1048576 | int64 }}{{ end -}}
{{- end }}

{{/*
Takes the watcher's values. By default Node.js gives its heap half of the memory limit. A user's own
NODE_OPTIONS are kept, and are left alone if they size the heap or come from valueFrom.
*/}}
{{- define "waitrequest.watcherEnv" -}}
{{- $limit := dig "limits" "memory" "" (.resources | default dict) | include "waitrequest.mebibytes" | int64 -}}
{{- $heap := div (mul $limit 3) 4 | printf "--max-old-space-size=%d" -}}
{{- $env := list -}}
{{- $given := false -}}
{{- range .extraEnv -}}
{{- $each := . -}}
{{- if eq .name "NODE_OPTIONS" -}}
{{- $given = true -}}
{{- if and $limit .value (not (regexMatch "max[-_]old[-_]space[-_]size" .value)) }}{{ $each = dict "name" .name "value" (print $heap " " .value) }}{{ end -}}
{{- end -}}
{{- $env = append $env $each -}}
{{- end -}}
{{- if and $limit (not $given) }}{{ $env = append $env (dict "name" "NODE_OPTIONS" "value" $heap) }}{{ end -}}
{{- toYaml $env -}}
{{- end }}
