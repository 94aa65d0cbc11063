# Waits until a public name points at the new load balancer.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: dns
spec:
  timeout: 5m
  targets:
    - dns: { name: shop.example.com, type: CNAME, contains: lb.example.com }
