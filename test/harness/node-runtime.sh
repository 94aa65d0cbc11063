#!/bin/sh
# Unpacks a group of Debian's packages into .tools/GROUP, without installing them on the machine.
# Usage: node-runtime.sh runtime|buildah
set -eu

group=${1:-runtime}
case $group in
  runtime) packages="containerd runc containernetworking-plugins busybox-static" ;;
  buildah) packages="buildah libassuan0 libdevmapper1.02.1 libgpgme11 libseccomp2" ;;
  *) echo "node-runtime.sh: unknown group '$group'" >&2; exit 2 ;;
esac
tools=$(cd "$(dirname "$0")/../.." && pwd)/.tools
prefix=$tools/$group
apt=$prefix.apt

mkdir -p "$tools"
exec 9>"$prefix.lock"
flock 9
[ "$(cat "$prefix/.installed" 2>/dev/null)" != "$packages" ] || exit 0

command -v apt-get >/dev/null || {
  echo "The test node needs apt-get, to fetch Debian's $packages." >&2
  exit 1
}
echo "Unpacking $packages into .tools/" >&2
rm -rf "$prefix" "$apt"
mkdir -p "$prefix" "$apt/lists/partial" "$apt/cache"
cd "$apt"
# The machine's sources and proxy apply. Its update hooks would write outside the checkout.
cat >apt.conf <<CONFIG
Dir::State::Lists "$apt/lists";
Dir::Cache "$apt/cache";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONFIG
# An unrelated source may fail to update, so only the download decides.
apt-get -c apt.conf update >"$prefix.log" 2>&1 || true
# shellcheck disable=SC2086
if ! apt-get -c apt.conf download $packages >>"$prefix.log" 2>&1; then
  tail -n 20 "$prefix.log" >&2
  echo "Could not download $packages. The full log is $prefix.log" >&2
  exit 1
fi
for archive in ./*.deb; do dpkg -x "$archive" "$prefix"; done
# Debian 12 keeps it in /bin.
[ ! -e "$prefix/bin/busybox" ] || mv "$prefix/bin/busybox" "$prefix/usr/bin/"
rm -rf "$apt"
# Written last, so that an interrupted install starts again.
echo "$packages" >"$prefix/.installed"
