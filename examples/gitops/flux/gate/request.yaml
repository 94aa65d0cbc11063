apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: dependencies
  labels: { gate: web }
spec:
  release: { value: "the app's image" } # kustomization.yaml fills it in
  mode: Continuous
  timeout: 4m
  targets:
    - resource: # has completed, with that image
        kind: Job
        name: migrate
        when: ["jsonpath={.spec.template.spec.containers[0].image}=$(release)"]
    - resource: { kind: StatefulSet, name: postgres, for: available }
