{{- if and (include "waitrequest.enabled" .) .Values.podGates.enabled (not .Values.trustAllAuthors) }}
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: waitrequest
  labels: {{- include "waitrequest.labels" $ | nindent 4 }}
  annotations:
    # AKS would add a namespaceSelector, and labelled pods in those namespaces would not wait.
    admissions.enforcer/disabled: "true"
webhooks:
  - name: gate.waitrequest.dev
    # The operator adds the caBundle.
    clientConfig:
      service:
        name: waitrequest-admission
        namespace: pepr-system
        path: /mutate/waitrequest
        port: 443
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE]
        scope: Namespaced
    objectSelector:
      matchExpressions:
        - { key: waitrequest.dev/gate, operator: Exists }
    matchConditions:
      - name: not-the-operator
        expression: "request.namespace != 'pepr-system' || !(object.spec.?serviceAccountName.orValue('') in ['waitrequest-admission', 'waitrequest-watcher'])"
    failurePolicy: {{ .Values.podGates.failurePolicy | default "Fail" }}
    reinvocationPolicy: IfNeeded
    sideEffects: None
    admissionReviewVersions: [v1]
    timeoutSeconds: 10
{{- end }}
