{{- if and (include "waitrequest.enabled" .) (not .Values.trustAllAuthors) }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: waitrequest-admission
  namespace: pepr-system
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
  {{- with .Values.admission.serviceAccountAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: waitrequest-admission
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
rules:
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  # To find the Argo CD that applies a request, and see whether it has the health check.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [argocd-cm]
    verbs: [list]
  - apiGroups: [argoproj.io]
    resources: [applications]
    verbs: [list]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [waitrequest]
    verbs: [list, watch, patch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [waitrequest-author]
    verbs: [list, watch, patch]
  {{- if .Values.podGates.enabled }}
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [waitrequest]
    verbs: [list, watch, patch]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: waitrequest-admission
  namespace: pepr-system
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
rules:
  # RBAC cannot narrow a POST to a name.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [waitrequest-webhook-tls]
    verbs: [list, watch, update]
  {{- include "waitrequest.storeRules" . | nindent 2 }}
{{- include "waitrequest.bindings" (dict "root" . "role" "admission") }}
{{- end }}
