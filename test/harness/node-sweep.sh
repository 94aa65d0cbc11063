#!/usr/bin/env bash
# Waits for its input to close, then removes the test node that node.sh made in the given folder.
set -u

dir=${1:?usage: node-sweep.sh FOLDER}
read -r _

# A cgroup can only be removed once it is empty, so success proves that no process is left.
remove_cgroup() {
  local deadline=$((SECONDS + 60))
  while [ -d "$1" ]; do
    xargs -r kill -KILL <"$1/cgroup.procs" 2>/dev/null
    find "$1" -depth -type d -delete 2>/dev/null && return
    ((SECONDS < deadline)) || return 1
    sleep 0.1
  done
}

code=0
touch "$dir/cgroups"
while read -r _ cgroup; do
  remove_cgroup "$cgroup" || { echo "Could not remove $cgroup" >&2; code=1; }
done <"$dir/cgroups"
rm -rf --one-file-system "$dir" || code=1
exit "$code"
