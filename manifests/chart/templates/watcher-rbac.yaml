{{- if include "waitrequest.enabled" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: waitrequest-watcher
  namespace: pepr-system
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
  {{- with include "waitrequest.watcherAnnotations" . }}
  annotations: {{- . | nindent 4 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: waitrequest-watcher
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
rules:
  # Never get: on a wildcard it covers pods/exec and nodes/proxy.
  {{- range .Values.rbac.targets }}
  - apiGroups: {{ toJson .apiGroups }}
    resources: {{ toJson .resources }}
    verbs: [list, watch]
  {{- end }}
  {{- range .Values.rbac.dryRun }}
  - apiGroups: {{ toJson .apiGroups }}
    resources: {{ toJson .resources }}
    verbs: [create]
  {{- end }}
  - apiGroups: [waitrequest.dev]
    resources: [waitrequests]
    verbs: [get, list, watch, patch, delete]
  - apiGroups: [waitrequest.dev]
    resources: [waitrequests/status]
    verbs: [patch]
  # A repeated verdict raises the count of its Event.
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  # `waitrequest operator` leaves these behind, and they refuse all that they see.
  - apiGroups: [admissionregistration.k8s.io]
    resources:
      - validatingwebhookconfigurations
      - mutatingwebhookconfigurations
      - validatingadmissionpolicies
      - validatingadmissionpolicybindings
    resourceNames: [waitrequest-local, waitrequest-local-author]
    verbs: [delete]
  {{- if not .Values.trustAllAuthors }}
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [waitrequest]
    verbs: [list, watch]
  {{- end }}
  {{- if .Values.podGates.enabled }}
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, patch]
  {{- end }}
  {{- if .Values.exec.enabled }}
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch]
  # A WebSocket opens with a GET, and newer API servers ask for create as well.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: waitrequest-watcher
  namespace: pepr-system
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
rules:
  {{- include "waitrequest.storeRules" . | nindent 2 }}
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames:
      - waitrequest
      {{- range .Values.shards }}
      - waitrequest-shard-{{ . }}
      {{- end }}
    verbs: [list, watch, create, update]
{{- include "waitrequest.bindings" (dict "root" . "role" "watcher") }}
{{- end }}
