{{- if include "waitrequest.enabled" . }}
{{- /* The chart binds none of these, and none can write a status. */}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: waitrequest-view
  labels:
    {{- include "waitrequest.labels" . | nindent 4 }}
    {{- if .Values.rbac.aggregate }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    {{- end }}
rules:
  - apiGroups: [waitrequest.dev]
    resources: [waitrequests, waitrequests/status]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: waitrequest-edit
  labels:
    {{- include "waitrequest.labels" . | nindent 4 }}
    {{- if .Values.rbac.aggregate }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    {{- end }}
rules:
  - apiGroups: [waitrequest.dev]
    resources: [waitrequests]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: waitrequest-probes
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
rules:
  - apiGroups: [waitrequest.dev]
    resources: [probes]
    verbs: [use]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: waitrequest-probes-send
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
rules:
  - apiGroups: [waitrequest.dev]
    resources: [probes]
    verbs: [use, send]
---
# For the watcher, by a RoleBinding in each namespace where job targets may run.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: waitrequest-run-jobs
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
rules:
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list, watch, create, delete]
  # To name the pod that failed, and to learn how a Job that was removed had ended.
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [list, watch]
{{- range list "aws" "azure" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: waitrequest-cloud-identity-{{ . }}
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
rules:
  - apiGroups: [waitrequest.dev]
    resources: [cloudidentities]
    resourceNames: [{{ . }}]
    verbs: [use]
{{- end }}
{{- end }}
