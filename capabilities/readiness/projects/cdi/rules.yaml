project: Containerized Data Importer
rules:
  - kinds: DataVolume.cdi.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/containerized-data-importer
      path: pkg/controller/datavolume/controller-base.go
      commit: "c07cdb6fbd18"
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
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: DataSource.cdi.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/containerized-data-importer
      path: pkg/controller/datasource-controller.go
      commit: "c07cdb6fbd18"
    checks:
      - is: Ready
    waives:
      generation: Its status records no generation.

  - kinds: DataImportCron.cdi.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/containerized-data-importer
      path: pkg/controller/dataimportcron-controller.go
      commit: "c07cdb6fbd18"
    checks:
      - is: UpToDate
    waives:
      generation: Its status records no generation.

  - kinds: StorageProfile.cdi.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/containerized-data-importer
      path: pkg/controller/storageprofile-controller.go
      commit: "c07cdb6fbd18"
    checks:
      - field: status.storageClass
    waives:
      generation: Its status records no generation.

  - kinds: CDIConfig,VolumeImportSource,VolumeUploadSource,VolumeCloneSource.cdi.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/containerized-data-importer
      path: pkg/controller/config-controller.go
      commit: "c07cdb6fbd18"
    checks: []
