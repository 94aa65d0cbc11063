apiVersion: v2
name: helm-hook
description: Applies nothing until the database is ready
version: 0.1.0
