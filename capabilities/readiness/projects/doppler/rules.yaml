project: Doppler
rules:
  - kinds: DopplerSecret.secrets.doppler.com
    evidence:
      level: docs
      repository: DopplerHQ/kubernetes-operator
      path: controllers/dopplersecret_controller_conditions.go
    checks:
      - is: secrets.doppler.com/SecretSyncReady
