# {{ if semverCompare "<4.0.0-0" .Capabilities.HelmVersion.Version }}
# {{ fail "Helm 3 does not wait for a WaitRequest. Use Helm 4 with --wait, or a hook Job." }}
# {{ end }}
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: "{{ .Release.Name }}"
spec:
  runId: "{{ .Release.Revision }}"
  timeout: 4m
  targets:
    - resource: { kind: Job, name: migrate }
