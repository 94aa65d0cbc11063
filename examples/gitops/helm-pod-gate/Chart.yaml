apiVersion: v2
name: helm-pod-gate
description: Holds its own pods until the database is ready
version: 0.1.0
