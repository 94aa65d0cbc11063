apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: dependencies
  annotations:
    argocd.argoproj.io/hook: PreSync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded,HookFailed
spec:
  release: # the commit that this Application is syncing
    from: { kind: applications.argoproj.io, namespace: argocd, name: storefront }
  timeout: 1h
  targets:
    - name: backend # is synced and healthy at that commit
      resource:
        kind: applications.argoproj.io
        namespace: argocd
        name: backend
        when: ["jsonpath={.status.sync.revision}=$(release)"]
    - name: platform # or anything else that must be up
      resource: { kind: WaitRequest, namespace: platform, name: ready }
    - name: newest-commit # a newer one ends this wait, and the retry syncs it
      resource:
        kind: applications.argoproj.io
        namespace: argocd
        name: storefront
        for: create
        failOn: ["cel=status.sync.revision != release"]
