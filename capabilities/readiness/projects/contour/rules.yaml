project: Contour
rules:
  - kinds: HTTPProxy.projectcontour.io
    evidence:
      level: controller
      repository: projectcontour/contour
      path: internal/status/proxystatus.go
      commit: "31c4bb38e0"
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
      level: controller
      repository: projectcontour/contour
      path: internal/status/extensionstatus.go
      commit: "31c4bb38e0"
    stamps:
      - named: conditionsCurrent
    checks:
      - named: noErrors
      - is: Valid

  # They have room for conditions, which Contour does not fill.
  - kinds: TLSCertificateDelegation,ContourConfiguration,ContourDeployment.projectcontour.io
    evidence:
      level: controller
      repository: projectcontour/contour
      path: internal/status
      commit: "31c4bb38e0"
    checks:
      - named: everyConditionTrue
    waives:
      status: Contour writes none on these kinds.
      generation: With no status, it cannot show an edit.
