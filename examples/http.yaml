# Waits until the Service "api" in this namespace reports that it is up.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: http
spec:
  timeout: 5m
  targets:
    - http:
        url: http://api:8080/health
        cel: self.status == "UP"
