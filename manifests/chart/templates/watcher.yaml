{{- if include "waitrequest.enabled" . }}
{{- $flags := list }}
{{- if .Values.trustAllAuthors }}{{ $flags = append $flags "--trust-all-authors" }}{{ end }}
{{- with .Values.trustedAuthors }}{{ $flags = append $flags (print "--trusted-authors=" (join "," .)) }}{{ end }}
{{- if .Values.probes.allowLoopback }}{{ $flags = append $flags "--allow-loopback" }}{{ end }}
{{- if .Values.podGates.enabled }}{{ $flags = append $flags "--pod-gates" }}{{ end }}
{{- with .Values.watcher.namespaceMemory }}{{ $flags = append $flags (print "--namespace-memory=" .) }}{{ end }}
{{- with .Values.metrics }}
{{- if or .perRequest .prometheusRule.enabled (.dashboard).enabled }}{{ $flags = append $flags "--metrics-per-request" }}{{ end }}
{{- end }}
{{- $labels := dict }}
{{- if .Values.cloud.azure.clientId }}{{ $labels = dict "azure.workload.identity/use" "true" }}{{ end }}
{{- /* An identity is injected when a pod is created, so a new one needs a new pod. */}}
{{- $annotations := dict }}
{{- with include "waitrequest.watcherAnnotations" . }}
{{- $annotations = dict "waitrequest.dev/identity-checksum" (sha256sum .) }}
{{- end }}
{{- /* The rules are read once, at start. */}}
{{- with .Values.rules }}
{{- $flags = append $flags "--rules=/etc/waitrequest-rules/rules.yaml" }}
{{- $_ := set $annotations "waitrequest.dev/rules-checksum" (toJson . | sha256sum) }}
{{- end }}
{{- $common := dict "root" . "rules" .Values.rules "role" "watcher" "replicas" .Values.watcher.replicas "podLabels" $labels "podAnnotations" $annotations }}
{{- $defaultFlags := $flags }}
{{- with .Values.shards }}{{ $defaultFlags = append $flags (print "--other-shards=" (join "," .)) }}{{ end }}
{{ include "waitrequest.deployment" (set $common "flags" $defaultFlags) }}
{{- range .Values.shards }}
{{- $_ := set $common "shard" . }}
---
{{ include "waitrequest.deployment" (set $common "flags" (append $flags (print "--shard=" .))) }}
{{- end }}
{{- end }}
