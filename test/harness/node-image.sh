#!/usr/bin/env bash
# Imports a folder into the test node as an image of one layer.
# Usage: node-image.sh NAME FOLDER CONFIG    (CONFIG is the JSON of an OCI image's `config`)
set -euo pipefail

name=$1 root=$2 settings=$3
layout=$(mktemp -d "$TEST_NODE_DIR/image.XXXXXX")
trap 'rm -rf "$layout"' EXIT
mkdir -p "$layout/blobs/sha256"

# Stores its input, and sets `digest` and `descriptor`.
store() {
  cat >"$layout/blob"
  digest=sha256:$(sha256sum <"$layout/blob" | cut -d' ' -f1)
  printf -v descriptor '"mediaType":"application/vnd.oci.image.%s","digest":"%s","size":%s' \
    "$1" "$digest" "$(stat -c %s "$layout/blob")"
  mv "$layout/blob" "$layout/blobs/${digest/://}"
}

tar -C "$root" --owner=0 --group=0 -cf "$layout/layer" .
store layer.v1.tar <"$layout/layer"
layer=$descriptor
store config.v1+json <<JSON
{"os":"linux","architecture":"$(dpkg --print-architecture)","config":$settings,
 "rootfs":{"type":"layers","diff_ids":["$digest"]}}
JSON
store manifest.v1+json <<JSON
{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json",
 "config":{$descriptor},"layers":[{$layer}]}
JSON
cat >"$layout/index.json" <<JSON
{"schemaVersion":2,"manifests":[{$descriptor,"annotations":{"io.containerd.image.name":"$name"}}]}
JSON
echo '{"imageLayoutVersion":"1.0.0"}' >"$layout/oci-layout"
tar -C "$layout" -c oci-layout index.json blobs | ctr --namespace k8s.io images import -
