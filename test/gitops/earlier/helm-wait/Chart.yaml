apiVersion: v2
name: helm-wait
description: Makes helm --wait wait for a Job outside the release
version: 0.1.0
