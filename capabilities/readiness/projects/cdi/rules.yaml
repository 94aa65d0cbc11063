project: Containerized Data Importer
rules:
  - kinds: DataVolume.cdi.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/containerized-data-importer
      path: staging/src/kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1/types.go
    checks:
      - pausedBy: status.phase
        in: Paused
      # The importer is restarted after an error, and only this condition says what it was.
      - when: { has: status.phase, in: Succeeded }
        then:
          - isIfPresent: Ready
        else:
          - heldBy: Running=False
            reasons: Error
          - field: status.phase
            in: Succeeded

  - kinds: DataSource.cdi.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/containerized-data-importer
      path: staging/src/kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1/types.go
    checks:
      - is: Ready

  - kinds: DataImportCron.cdi.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/containerized-data-importer
      path: staging/src/kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1/types.go
    checks:
      - is: UpToDate

  - kinds: StorageProfile.cdi.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/containerized-data-importer
      path: staging/src/kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1/types.go
    checks:
      - field: status.storageClass

  - kinds: CDIConfig,VolumeImportSource,VolumeUploadSource,VolumeCloneSource.cdi.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/containerized-data-importer
      path: staging/src/kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1/types.go
    checks: []
