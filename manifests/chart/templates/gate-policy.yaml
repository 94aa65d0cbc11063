{{- if include "waitrequest.enabled" . }}
{{- $label := "object.metadata.?labels[?'waitrequest.dev/gate']" }}
{{- $gates := "object.spec.?schedulingGates.orValue([])" }}
# Refuses a new pod whose gate would not work. It is there whatever the values, so that a tool that
# does not prune replaces it when gates are turned on.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: waitrequest
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE]
        scope: Namespaced
  matchConditions:
    - name: not-the-operator
      expression: "request.namespace != 'pepr-system' || !(object.spec.?serviceAccountName.orValue('') in ['waitrequest-admission', 'waitrequest-watcher'])"
  validations:
    {{- if not .Values.podGates.enabled }}
    - expression: "!{{ $label }}.hasValue() && !{{ $gates }}.exists(g, g.name.startsWith('waitrequest.dev/'))"
      message: "pod gates are off, so the label waitrequest.dev/gate would not hold this pod, and a waitrequest.dev/ scheduling gate would never open: set podGates.enabled=true{{ if .Values.trustAllAuthors }} (and, for the label, trustAllAuthors=false){{ end }} in the WaitRequest chart, or remove it from the pod"
    {{- else if and (eq (toString .Values.podGates.failurePolicy) "Ignore") (not .Values.trustAllAuthors) }}
    - expression: "true"
    {{- else }}
    - expression: "!{{ $label }}.hasValue() || {{ $gates }}.exists(g, g.name == 'waitrequest.dev/' + {{ $label }}.value())"
      {{- if .Values.trustAllAuthors }}
      message: "no webhook turns the label waitrequest.dev/gate into a gate, so this pod would not wait: set trustAllAuthors=false in the WaitRequest chart, or write the gate in spec.schedulingGates"
      {{- else }}
      message: "the label waitrequest.dev/gate did not become a gate, so this pod would not wait: upgrade the WaitRequest chart to restore MutatingWebhookConfiguration waitrequest"
      {{- end }}
    {{- end }}
    - expression: "{{ $gates }}.filter(g, g.name.startsWith('waitrequest.dev/')).size() <= 32"
      message: "a pod may have at most 32 waitrequest.dev/ scheduling gates: let one WaitRequest wait for several targets"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: waitrequest
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
spec:
  policyName: waitrequest
  validationActions: [Deny]
{{- end }}
