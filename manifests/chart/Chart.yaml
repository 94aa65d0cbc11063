apiVersion: v2
name: waitrequest
description: "A Kubernetes operator that waits: no false green, every wait ends exactly once, and it says why"
type: application
version: 0.1.0
appVersion: 0.1.0
# The suffix admits versions such as v1.31.2-eks-7f9249a.
kubeVersion: ">=1.31.0-0"
