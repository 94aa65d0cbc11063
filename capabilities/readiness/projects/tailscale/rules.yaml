project: Tailscale
rules:
  - kinds: Connector.tailscale.com
    evidence:
      level: docs
      repository: tailscale/tailscale
      path: k8s-operator/conditions.go
    checks:
      - is: ConnectorReady

  - kinds: ProxyClass.tailscale.com
    evidence:
      level: docs
      repository: tailscale/tailscale
      path: k8s-operator/conditions.go
    checks:
      - is: ProxyClassReady

  - kinds: ProxyGroup.tailscale.com
    evidence:
      level: docs
      repository: tailscale/tailscale
      path: k8s-operator/conditions.go
    checks:
      - is: ProxyGroupReady

  - kinds: Recorder.tailscale.com
    evidence:
      level: docs
      repository: tailscale/tailscale
      path: k8s-operator/conditions.go
    checks:
      - is: RecorderReady

  - kinds: DNSConfig.tailscale.com
    evidence:
      level: docs
      repository: tailscale/tailscale
      path: k8s-operator/conditions.go
    checks:
      - is: NameserverReady

  - kinds: Tailnet.tailscale.com
    evidence:
      level: docs
      repository: tailscale/tailscale
      path: cmd/k8s-operator/deploy/crds
    checks:
      - is: TailnetReady

  - kinds: ProxyGroupPolicy.tailscale.com
    evidence:
      level: docs
      repository: tailscale/tailscale
      path: cmd/k8s-operator/deploy/crds
    checks:
      - named: everyConditionTrue
    waives:
      status: Its status is optional.
