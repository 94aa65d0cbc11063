# Copies a settings file into a pod, then waits for the file that the app writes once it has loaded it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: app-settings
data:
  settings.ini: |
    currency = EUR
---
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: settings-loaded
spec:
  timeout: 5m
  require: InOrder
  targets:
    - file:
        pod: app
        path: /data/settings.ini
        copyFrom: { configMap: app-settings, key: settings.ini }
    - file:
        pod: app
        path: /data/loaded
