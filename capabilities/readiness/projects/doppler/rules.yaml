project: Doppler
rules:
  - kinds: DopplerSecret.secrets.doppler.com
    evidence:
      level: controller
      repository: DopplerHQ/kubernetes-operator
      path: controllers/dopplersecret_controller_conditions.go
      commit: "bdec485ff899deebf70cd256367b8121b26ee76b"
    checks:
      - is: secrets.doppler.com/SecretSyncReady
      - isIfPresent: secrets.doppler.com/DeploymentReloadReady
    waives:
      generation: Its controller records no generation.
