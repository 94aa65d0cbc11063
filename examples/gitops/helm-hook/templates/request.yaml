apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: "{{ .Release.Name }}-wait"
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded,hook-failed
spec:
  release: { value: "{{ .Values.image }}" }
  timeout: 4m
  targets:
    - resource: # has completed, with that image
        kind: Job
        name: migrate
        when: ["jsonpath={.spec.template.spec.containers[0].image}=$(release)"]
    - resource: { kind: StatefulSet, name: postgres, for: available }
