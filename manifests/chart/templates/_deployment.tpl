{{/* Takes the root, a role, its replicas, its own flags and pod labels, and perhaps a shard and rules. */}}
{{- define "waitrequest.deployment" -}}
{{- $values := .root.Values -}}
{{- $own := get $values .role -}}
{{- /* A shard is a component of its own, so that no two selectors overlap. */ -}}
{{- $component := list .role .shard | compact | join "-" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: waitrequest-{{ $component }}
  namespace: pepr-system
  labels:
    {{- include "waitrequest.labels" .root | nindent 4 }}
    app.kubernetes.io/component: {{ $component }}
spec:
  replicas: {{ .replicas }}
  revisionHistoryLimit: 3
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "waitrequest.selector" $component | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "waitrequest.selector" $component | nindent 8 }}
        {{- with merge (dict) (.podLabels | default dict) ($own.podLabels | default dict) }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- with merge (dict) (.podAnnotations | default dict) ($own.podAnnotations | default dict) }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: waitrequest-{{ .role }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
        {{- range $key, $id := $values.podSecurityContext }}
        {{- if $id }}
        {{ $key }}: {{ int64 $id }}
        {{- end }}
        {{- end }}
      {{- with $values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      containers:
        - name: {{ .role }}
          image: {{ include "waitrequest.image" .root | quote }}
          imagePullPolicy: {{ $values.image.pullPolicy }}
          args:
            - operator
            - --role={{ .role }}
            - --metrics-address=:8080
            - --log-level={{ $values.logLevel }}
            {{- range .flags }}
            - {{ quote . }}
            {{- end }}
          {{- with eq .role "watcher" | ternary (include "waitrequest.watcherEnv" $values.watcher | fromYamlArray) $own.extraEnv }}
          env: {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - { name: metrics, containerPort: 8080 }
            {{- if eq .role "admission" }}
            - { name: reviews, containerPort: 3000 }
            {{- end }}
          startupProbe:
            httpGet: { path: /livez, port: metrics }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /livez, port: metrics }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: metrics }
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 3
          {{- with $own.resources }}
          resources: {{- toYaml . | nindent 12 }}
          {{- end }}
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- if .rules }}
            - { name: waitrequest-rules, mountPath: /etc/waitrequest-rules, readOnly: true }
            {{- end }}
            {{- with $own.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        # In memory, since a private key passes through it at start.
        - name: tmp
          emptyDir: { medium: Memory, sizeLimit: 16Mi }
        {{- if .rules }}
        - name: waitrequest-rules
          configMap: { name: waitrequest-rules }
        {{- end }}
        {{- with $own.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- range $key := list "nodeSelector" "tolerations" "affinity" "priorityClassName" "topologySpreadConstraints" }}
      {{- with get $own $key }}
      {{ $key }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      {{- if and (gt (int .replicas) 1) (not $own.topologySpreadConstraints) }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "waitrequest.selector" $component | nindent 14 }}
        {{- end }}
      {{- end }}
{{- end }}
