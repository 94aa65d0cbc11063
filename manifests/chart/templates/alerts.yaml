{{- with .Values.metrics.prometheusRule }}
{{- if and (include "waitrequest.enabled" $) .enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: waitrequest
  namespace: pepr-system
  labels: {{- merge (dict) .labels (include "waitrequest.labels" $ | fromYaml) | toYaml | nindent 4 }}
spec:
  groups:
    - name: waitrequest
      rules:
        {{- $blockedFor := .blockedFor | default "15m" }}
        - alert: WaitRequestBlocked
          {{- /*
          It has no phase or reason, since each change of a label would resolve it and fire it anew.
          The reasons left out are waits that go to plan. label_replace serves a scrape that does not honour labels.
          */}}
          expr: |-
            time() - min by (namespace, name) (
              label_replace(
                waitrequest_blocked_since_seconds
                  unless waitrequest_blocked_since_seconds{phase="Waiting", reason=~"Stabilizing|TooEarly|OutsideWindow"},
                "namespace", "$1", "exported_namespace", "(.+)"
              )
            ) > {{ include "waitrequest.seconds" $blockedFor }}
          labels: { severity: warning }
          annotations:
            summary: WaitRequest {{ "{{ $labels.namespace }}/{{ $labels.name }}" }} has been blocked for {{ "{{ $value | humanizeDuration }}" }}.
            description: kubectl get waitrequest -n {{ "{{ $labels.namespace }} {{ $labels.name }}" }} says what blocks it. One that has ended stays blocked until it is run again or deleted.
        - alert: WaitRequestBlockedUnlisted
          expr: max by (shard) (waitrequest_blocked_unlisted) > 0
          for: {{ printf "%ss" (include "waitrequest.seconds" $blockedFor) }}
          labels: { severity: warning }
          annotations:
            summary: Over 1,000 requests are blocked, so the newest of them raise no alert.
            description: Delete those that have ended, or give them ttlSecondsAfterFinished.
        - alert: WaitRequestNotActing
          expr: absent(waitrequest_active{shard=""} == 1)
          for: 5m
          labels: { severity: critical }
          annotations:
            summary: No default watcher acts, so no wait outside a shard ends.
            description: The log of deploy/waitrequest-watcher in pepr-system says what is in the way.
        {{- range $.Values.shards }}
        - alert: WaitRequestShardNotActing
          expr: absent(waitrequest_active{shard="{{ . }}"} == 1)
          for: 5m
          labels: { severity: critical, shard: {{ quote . }} }
          annotations:
            summary: No watcher acts for shard {{ . }}, so none of its waits ends.
            description: The log of deploy/waitrequest-watcher-{{ . }} in pepr-system says what is in the way.
        {{- end }}
        - alert: WaitRequestStalled
          {{- /* Not aggregated, so that the alert names the pod, the shard and the reason. */}}
          expr: waitrequest_stalled == 1
          for: 5m
          labels: { severity: critical }
          annotations:
            summary: A watcher runs, but cannot end waits ({{ "{{ $labels.reason }}" }}).
            description: The /readyz and the log of pod {{ "{{ $labels.pod }}" }} in pepr-system give the cause.
        - alert: WaitRequestStatusWritesFailing
          expr: sum by (shard) (rate(waitrequest_store_flushes_total{result="error"}[5m])) > 0
          for: 10m
          labels: { severity: warning }
          annotations:
            summary: The watcher cannot write the status of some requests.
            description: Check the API server, the watcher's rights and other admission webhooks.
        - alert: WaitRequestBacklog
          expr: max by (shard) (min_over_time(waitrequest_queue_depth[5m])) > 100
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: Over 100 requests have been due a reconcile for ten minutes.
            description: Check whether the watcher is short of CPU.
        - alert: WaitRequestThrottled
          expr: sum by (shard, budget) (rate(waitrequest_throttled_total[5m])) > 0
          for: 10m
          labels: { severity: warning }
          annotations:
            summary: A namespace keeps meeting a limit ({{ "{{ $labels.budget }}" }}), so its waits are delayed or cannot be judged.
            description: The watcher's log line "a namespace is over its share" names it.
        {{- if not $.Values.trustAllAuthors }}
        - alert: WaitRequestWebhookDown
          expr: absent(waitrequest_certificate_expiry_timestamp_seconds > time())
          for: 5m
          labels: { severity: critical }
          annotations:
            summary: No admission pod has a valid certificate, so new requests are refused.
            description: See the pods and the log of deploy/waitrequest-admission in pepr-system.
        - alert: WaitRequestCertificateNotRenewed
          {{- /* Renewal starts with a third of the lifetime left. This allows until a sixth. */}}
          expr: waitrequest_certificate_expiry_timestamp_seconds - time() < {{ div (include "waitrequest.seconds" $.Values.certificate.lifetime) 6 }}
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: The webhook's certificate is overdue for renewal.
            description: The log of deploy/waitrequest-admission in pepr-system says why.
        {{- end }}
{{- end }}
{{- end }}
