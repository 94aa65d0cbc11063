project: Tailscale
rules:
  - kinds: Connector.tailscale.com
    evidence:
      level: controller
      repository: tailscale/tailscale
      path: cmd/k8s-operator/connector.go
      commit: "de9ec7ee25"
    checks:
      - is: ConnectorReady
      # Ready means that its StatefulSet exists. Releases before spec.replicas give only a hostname.
      - cel: >-
          (has(status.devices) ? size(status.devices.filter(d, has(d.hostname) && d.hostname != ""))
          : has(status.hostname) ? 1 : 0) >= (has(spec.replicas) ? spec.replicas : 1)
        message: not all of its devices have joined the tailnet

  - kinds: ProxyClass.tailscale.com
    evidence:
      level: controller
      repository: tailscale/tailscale
      path: k8s-operator/reconciler/proxyclass/proxyclass.go
      commit: "de9ec7ee25"
    checks:
      - is: ProxyClassReady

  - kinds: ProxyGroup.tailscale.com
    evidence:
      level: controller
      repository: tailscale/tailscale
      path: cmd/k8s-operator/proxygroup.go
      commit: "de9ec7ee25"
    checks:
      - is: ProxyGroupReady

  - kinds: Recorder.tailscale.com
    evidence:
      level: controller
      repository: tailscale/tailscale
      path: cmd/k8s-operator/tsrecorder.go
      commit: "de9ec7ee25"
    checks:
      - is: RecorderReady
      # Ready means that its StatefulSet exists.
      - cel: >-
          (has(status.devices) ? size(status.devices) : 0) >= (has(spec.replicas) ? spec.replicas : 1)
        message: not all of its devices have joined the tailnet

  - kinds: DNSConfig.tailscale.com
    evidence:
      level: controller
      repository: tailscale/tailscale
      path: k8s-operator/reconciler/nameserver/nameserver.go
      commit: "de9ec7ee25"
    checks:
      - is: NameserverReady

  - kinds: Tailnet.tailscale.com
    evidence:
      level: controller
      repository: tailscale/tailscale
      path: k8s-operator/reconciler/tailnet/tailnet.go
      commit: "de9ec7ee25"
    checks:
      - is: TailnetReady

  - kinds: ProxyGroupPolicy.tailscale.com
    evidence:
      level: controller
      repository: tailscale/tailscale
      path: k8s-operator/reconciler/proxygrouppolicy/proxygrouppolicy.go
      commit: "de9ec7ee25"
    checks: []

  - kinds: PeerRelay.tailscale.com
    evidence:
      level: controller
      repository: tailscale/tailscale
      path: k8s-operator/reconciler/peerrelay/peerrelay.go
      commit: "de9ec7ee25"
    checks:
      - is: PeerRelayReady
