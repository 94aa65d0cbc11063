#!/bin/sh
# Usage: join.sh SPOKE_CONTEXT SPOKE_NAMESPACE HUB_CONTEXT HUB_NAMESPACE
set -eu
spoke="$1" shop="$2" hub="$3" home="$4"

kubectl --context "$spoke" -n "$shop" apply -f "$(dirname "$0")/spoke.yaml"
token=$(waitrequest for --context "$spoke" -n "$shop" secret/hub-token \
  --for 'jsonpath={.data.token}' --timeout 1m -q -o 'jsonpath={.data.token}')
cluster() {
  kubectl --context "$spoke" config view --flatten --minify -o "jsonpath={.clusters[0].cluster.$1}"
}

kubectl --context "$hub" -n "$home" create secret generic "$spoke" --from-file=value=/dev/stdin <<END
clusters:
  - name: spoke
    cluster:
      server: $(cluster server)
      certificate-authority-data: $(cluster certificate-authority-data)
users: [{ name: hub, user: { token: "$(echo "$token" | base64 -d)" } }]
contexts: [{ name: spoke, context: { cluster: spoke, user: hub } }]
current-context: spoke
END
