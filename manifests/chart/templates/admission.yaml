{{- if and (include "waitrequest.enabled" .) (not .Values.trustAllAuthors) }}
{{- $seconds := include "waitrequest.seconds" .Values.certificate.lifetime | atoi }}
{{- if or (lt $seconds 30) (gt $seconds (mul 3650 86400)) }}
{{- fail "certificate.lifetime must be from 30s to 3650d" }}
{{- end }}
{{- $flags := list "--webhook-address=:3000" (print "--certificate-lifetime=" .Values.certificate.lifetime) }}
{{- if .Values.podGates.enabled }}{{ $flags = append $flags "--pod-gates" }}{{ end }}
{{- with .Values.trustedAuthors }}{{ $flags = append $flags (print "--trusted-authors=" (join "," .)) }}{{ end }}
{{ include "waitrequest.deployment" (dict "root" . "role" "admission" "replicas" .Values.admission.replicas "flags" $flags) }}
---
apiVersion: v1
kind: Service
metadata:
  name: waitrequest-admission
  namespace: pepr-system
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
spec:
  selector: {{- include "waitrequest.selector" "admission" | nindent 4 }}
  ports:
    # By name, so that during an upgrade no call goes to a pod that cannot record an author.
    - { name: webhook, port: 443, targetPort: reviews }
{{- if .Values.admission.disruptionBudget }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: waitrequest-admission
  namespace: pepr-system
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "waitrequest.selector" "admission" | nindent 6 }}
{{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: waitrequest
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
  annotations:
    # AKS would add a namespaceSelector, and the watcher stands still under a narrowed webhook.
    admissions.enforcer/disabled: "true"
webhooks:
  - name: validate.waitrequest.dev
    # The operator adds the caBundle, and a secret path that keeps other callers out.
    clientConfig:
      service:
        name: waitrequest-admission
        namespace: pepr-system
        port: 443
    rules:
      - apiGroups: [waitrequest.dev]
        apiVersions: ["*"]
        resources: [waitrequests]
        operations: [CREATE, UPDATE]
        scope: "*"
    matchConditions:
      - name: spec-changed
        expression: oldObject == null || object.spec != oldObject.spec
    failurePolicy: Fail
    sideEffects: None
    admissionReviewVersions: [v1]
    timeoutSeconds: 10
  - name: keep-author.waitrequest.dev
    clientConfig:
      service:
        name: waitrequest-admission
        namespace: pepr-system
        port: 443
    rules:
      - apiGroups: [waitrequest.dev]
        apiVersions: ["*"]
        resources: [waitrequests]
        operations: [CREATE, UPDATE]
        scope: "*"
    matchConditions:
      - name: author-changed
        expression: "oldObject != null && object.spec == oldObject.spec && ['waitrequest.dev/author', 'waitrequest.dev/overriddenBy'].exists(key, object.metadata.?annotations[?key].orValue('') != oldObject.metadata.?annotations[?key].orValue(''))"
    failurePolicy: Fail
    sideEffects: None
    admissionReviewVersions: [v1]
    timeoutSeconds: 10
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: waitrequest-author
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
  annotations:
    admissions.enforcer/disabled: "true"
webhooks:
  # It may fail open, since the two above refuse a wrong record.
  - name: author.waitrequest.dev
    clientConfig:
      service:
        name: waitrequest-admission
        namespace: pepr-system
        path: /author/waitrequest
        port: 443
    rules:
      - apiGroups: [waitrequest.dev]
        apiVersions: ["*"]
        resources: [waitrequests]
        operations: [CREATE, UPDATE]
        scope: "*"
    matchConditions:
      - name: spec-or-author-changed
        expression: "oldObject == null || object.spec != oldObject.spec || ['waitrequest.dev/author', 'waitrequest.dev/overriddenBy'].exists(key, object.metadata.?annotations[?key].orValue('') != oldObject.metadata.?annotations[?key].orValue(''))"
    failurePolicy: Ignore
    reinvocationPolicy: IfNeeded
    sideEffects: None
    admissionReviewVersions: [v1]
    timeoutSeconds: 10
{{- end }}
