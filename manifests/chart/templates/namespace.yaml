{{- if and (include "waitrequest.enabled" .) (ne .Release.Namespace "pepr-system") }}
{{- if not (contains "/charts/" .Template.BasePath) }}
{{- fail (printf "Pepr runs only in pepr-system, not in %s: add --namespace pepr-system --create-namespace" .Release.Namespace) }}
{{- end }}
{{- /* As a subchart of a release elsewhere, it makes the namespace unless someone else has. */}}
{{- $present := lookup "v1" "Namespace" "" "pepr-system" }}
{{- $marks := dig "metadata" "annotations" (dict) $present }}
{{- $ours := and (eq (get $marks "meta.helm.sh/release-name") .Release.Name) (eq (get $marks "meta.helm.sh/release-namespace") .Release.Namespace) }}
{{- if or (not $present) $ours }}
apiVersion: v1
kind: Namespace
metadata:
  name: pepr-system
  annotations:
    # Other Pepr modules run here too.
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
{{- end }}
{{- end }}
