# Waits until the Service "orders" in the namespace "backend" is SERVING.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: grpc
spec:
  timeout: 5m
  targets:
    - grpc: { address: "orders.backend:50051", service: shop.Orders }
