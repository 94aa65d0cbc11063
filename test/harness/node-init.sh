#!/usr/bin/env bash
# The first process of the test node's namespaces: isolates them, then starts the cluster.
set -euo pipefail
[ $$ = 1 ] || { echo "Only node.sh may run this." >&2; exit 2; }

runtime=$1
harness=$(dirname "$0")
NODE_IP=10.244.0.1
API_IP=10.96.0.1
cd "$TEST_NODE_DIR"
# shellcheck source=test/harness/node-config.sh
. "$harness/node-config.sh"

isolate_files() {
  local controller cgroup setting file
  # /proc is still the machine's, so this is our pid as node.sh sees it.
  read -r outer_pid _ </proc/self/stat
  echo "$outer_pid" >init.pid
  mount -t proc proc /proc

  # The kubelet takes our cgroups for the root ones.
  mkdir cgroup-root
  mount -t tmpfs -o mode=755 tmpfs cgroup-root
  while read -r controller cgroup; do
    mkdir "cgroup-root/$controller"
    mount --bind "$cgroup" "cgroup-root/$controller"
  done <cgroups
  umount -R /sys
  mount -t sysfs -o ro sysfs /sys
  mount --move cgroup-root /sys/fs/cgroup

  # Only the network's settings are ours to write. The kubelet finds those it insists on in files.
  mount --bind /proc/sys /proc/sys
  mount --bind /proc/sys/net /proc/sys/net
  mount -o remount,bind,ro /proc/sys
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$(mktemp sysctl.XXXXXX)
    echo "${setting#*=}" >"$file"
    mount --bind -o ro "$file" "/proc/sys/${setting%=*}"
  done

  mkdir var-lib
  mount --bind /dev/null /dev/kmsg
  mount -t tmpfs tmpfs /run
  mount --bind var-lib /var/lib
  mount --bind log /var/log
  mount --make-rshared /
}

# No route leads out. The API's Service address is a local one, which stands in for kube-proxy.
isolate_network() {
  busybox hostname test-node
  busybox ip link set lo up
  busybox ip address add "$API_IP/32" dev lo
  busybox ip link add cni0 type bridge
  # Otherwise the bridge's address changes as pods come and go.
  busybox ip link set cni0 address 02:00:00:00:00:01
  busybox ip address add "$NODE_IP/24" dev cni0
  busybox ip link set cni0 up
}

# Runs a program whenever NAME.start appears. NAME.pid exists for as long as it runs.
service() {
  local name=$1
  touch "$name.start"
  while :; do
    until [ -e "$name.start" ]; do sleep 0.2; done
    "$@" >>"log/$name.log" 2>&1 &
    echo $! >"$name.start"
    mv "$name.start" "$name.pid"
    wait $! || true
    rm "$name.pid"
  done &
}

# node.sh holds the deadline.
await() {
  echo "Waiting for: $*"
  until "$@" >/dev/null 2>&1; do sleep 0.3; done
}

import_busybox() {
  mkdir -p busybox/{bin,etc,tmp}
  chmod 755 busybox busybox/{bin,etc}
  chmod 1777 busybox/tmp
  cp "$runtime/usr/bin/busybox" busybox/bin/
  busybox --list | grep -vx busybox | xargs -I{} ln -s busybox busybox/bin/{}
  "$harness/node-image.sh" localhost/busybox:test busybox \
    '{"Env":["PATH=/bin"],"Cmd":["sleep","2147483647"]}'
}

takes_pods() {
  local state='{.status.conditions[?(@.type=="Ready")].status}{.spec.taints}'
  [ "$(kubectl get node test-node -o "jsonpath=$state")" = True ] &&
    kubectl get serviceaccount/default configmap/kube-root-ca.crt
}

isolate_files
isolate_network
write_credentials
write_runtime_config
write_kubelet_config

service containerd --config containerd.toml
service etcd --data-dir etcd --unsafe-no-fsync --listen-peer-urls http://127.0.0.1:2380 \
  --listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379
service kube-apiserver --etcd-servers http://127.0.0.1:2379 \
  --secure-port 443 --advertise-address "$NODE_IP" --service-cluster-ip-range 10.96.0.0/16 \
  --tls-cert-file tls.crt --tls-private-key-file tls.key \
  --token-auth-file tokens.csv --authorization-mode RBAC \
  --service-account-key-file accounts.key --service-account-signing-key-file accounts.key \
  --service-account-issuer https://kubernetes.default.svc \
  --enable-aggregator-routing --kubelet-preferred-address-types InternalIP
await ctr version
import_busybox
await kubectl get --raw /readyz
service kube-controller-manager --kubeconfig kubeconfig --leader-elect=false --secure-port 0 \
  --service-account-private-key-file accounts.key --root-ca-file tls.crt \
  --flex-volume-plugin-dir "$PWD/volume-plugins"
service kube-scheduler --kubeconfig kubeconfig --leader-elect=false --secure-port 0
service kubelet --config kubelet.yaml --kubeconfig kubeconfig --node-ip "$NODE_IP"
await takes_pods
touch ready
# Waiting also reaps the orphans that a first process inherits.
wait
