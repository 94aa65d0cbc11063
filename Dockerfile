# Packs the bundle that `make build` wrote. `make image` does both.
# The base needs Node.js 24 as `node` on its PATH, and nothing else.
ARG BASE_IMAGE=node:24-slim
FROM ${BASE_IMAGE}

ARG VERSION
LABEL org.opencontainers.image.title="waitrequest" \
      org.opencontainers.image.description="A Kubernetes operator that waits" \
      org.opencontainers.image.version="${VERSION}"

# .dockerignore leaves only the command and its chunks in dist/.
# The mode is fixed, so that any user can run it whatever the builder's umask.
COPY --chmod=0555 dist/ /app/

ENV NODE_ENV=production
# Numeric, so that the kubelet can verify runAsNonRoot.
USER 65532:65532
# The webhook, then metrics and health.
EXPOSE 3000 8080
# No shell and no launcher: Node.js is process 1 and receives SIGTERM itself.
ENTRYPOINT ["node", "/app/waitrequest.mjs"]
CMD ["operator"]
