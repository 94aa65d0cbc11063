project: Contour
rules:
  - kinds: HTTPProxy.projectcontour.io
    evidence:
      level: docs
      repository: projectcontour/contour
      path: internal/status/proxystatus.go
    stamps:
      - named: conditionsCurrent
    checks:
      - named: noErrors
      - isIfPresent: Valid
      - explained: status.description
        checks:
          - field: status.currentStatus
            in: valid

  - kinds: ExtensionService.projectcontour.io
    evidence:
      level: docs
      repository: projectcontour/contour
      path: internal/status/extensionstatus.go
    stamps:
      - named: conditionsCurrent
    checks:
      - named: noErrors
      - is: Valid

  # They have room for conditions, which Contour does not fill.
  - kinds: TLSCertificateDelegation,ContourConfiguration,ContourDeployment.projectcontour.io
    evidence:
      level: docs
      repository: projectcontour/contour
      path: apis/projectcontour/v1/tlscertificatedelegation.go
    checks:
      - named: everyConditionTrue
    waives:
      status: Its status is optional.
