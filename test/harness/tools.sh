#!/bin/sh
# Installs groups of test programs from conda-forge, or else Debian, and links them into .tools/bin.
# With KUBERNETES=1.31 it installs that version, and links into .tools/bin-1.31 instead.
# Usage: tools.sh GROUP...
set -eu

# One line per group: its packages, then the programs that it provides.
describe() {
  prefix=$tools/$1 install=install_group
  case $1 in
    # kubectl keeps its version, since tests hold the command to what that kubectl does.
    kubernetes)
      packages="kubernetes-server=${KUBERNETES:-1.34} kubernetes-client=1.34 etcd" programs="etcd kube-apiserver kube-controller-manager kube-scheduler kubectl"
      [ "${KUBERNETES:-1.34}" = 1.34 ] || prefix=$prefix-$KUBERNETES
      ;;
    kubelet) describe kubernetes; programs=kubelet ;;
    helm) packages="kubernetes-helm=4" programs=helm ;;
    helm3) packages="kubernetes-helm=3" programs=helm3 ;;
    gitops) packages="argocd-cli=3.4 redis-server flux" programs="argocd redis-server flux" ;;
    shells) packages="zsh fish" programs="zsh fish" ;;
    prometheus) packages="prometheus=2.34" programs=prometheus ;;
    coredns) packages="coredns" programs=coredns ;;
    databases) packages="postgresql=18 mysql-server" programs="initdb postgres mysqld" ;;
    # conda-forge has neither. mariadb-server holds the ed25519 plugin.
    debian-databases)
      packages="pgbouncer mariadb-server-core mariadb-client-core mariadb-server" programs="pgbouncer mariadbd mariadb-install-db"
      install=unpack_group
      ;;
    # For the test image's base. It is not linked, so that the tests keep the caller's Node.js.
    nodejs) packages="nodejs=24" programs= ;;
    # For `make NODEJS=24`, which puts the group's own bin/ on the PATH.
    nodejs-*) check_version NODEJS "${1#nodejs-}" 24; packages="nodejs=${1#nodejs-}" programs= ;;
    actionlint) packages="actionlint=1.7" programs=actionlint ;;
    *) echo "tools.sh: unknown group '$1'" >&2; exit 2 ;;
  esac
}

tools=$(cd "$(dirname "$0")/../.." && pwd)/.tools
bin=$tools/bin${KUBERNETES:+-$KUBERNETES}

check_version() {
  case $2 in
    '' | .* | *[!0-9.]*) echo "$1=$2 is not a version. Try $1=$3." >&2; exit 2 ;;
  esac
}

from_assets() {
  # A version that was asked for outranks whichever one that folder holds.
  case ${KUBERNETES:+$1} in kube*) return 1 ;; esac
  [ -n "${KUBEBUILDER_ASSETS:-}" ] && [ -x "$KUBEBUILDER_ASSETS/$1" ]
}

install_group() {
  installer=$(command -v micromamba || command -v mamba || command -v conda) || {
    cat >&2 <<MESSAGE
Missing programs:$missing
Install micromamba, mamba or conda and run this again: they are then fetched from conda-forge into .tools/.
MESSAGE
    [ -z "$programs" ] || echo "Or set KUBEBUILDER_ASSETS to a directory that holds them." >&2
    exit 1
  }
  echo "Installing $packages from conda-forge into .tools/" >&2
  rm -rf "$prefix"
  # A private home and cache need no root and leave nothing outside the checkout.
  # The user's settings still apply, since they may name a proxy.
  for settings in "${HOME:-}/.condarc" "${HOME:-}/.mambarc"; do
    if [ -r "$settings" ]; then export CONDARC="${CONDARC:-$settings}"; fi
  done
  mkdir -p "$tools/home"
  # shellcheck disable=SC2086
  if ! HOME="$tools/home" XDG_CACHE_HOME="$tools/home/cache" MAMBA_ROOT_PREFIX="$tools/home/mamba" \
    CONDA_PKGS_DIRS="$tools/home/packages" "$installer" create --yes --prefix "$prefix" \
    --override-channels --channel conda-forge $packages >"$prefix.log" 2>&1; then
    tail -n 20 "$prefix.log" >&2
    echo "Could not install $packages. The full log is $prefix.log" >&2
    exit 1
  fi
  # Written last, so that an interrupted install starts again.
  echo "$packages" >"$prefix/.installed"
}

# With package lists of its own, apt needs no root and changes nothing outside the checkout.
private_apt() {
  apt-get -q -c "$prefix/apt/config" -o "Dir::State::Lists=$prefix/apt/lists" -o "Dir::Cache=$prefix/apt" -o Debug::NoLocking=1 \
    -o "APT::Sandbox::User=$(id -un)" "$@"
}

# Unpacks the packages, and the libraries that this machine lacks. No package's script runs.
unpack_group() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get, so the tests that need these are skipped:$missing" >&2
    programs=
    return
  fi
  echo "Unpacking $packages from the system's apt sources into .tools/" >&2
  rm -rf "$prefix"
  mkdir -p "$prefix/apt/lists/partial" "$prefix/bin"
  # The system's hooks would refresh its own caches.
  printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$prefix/apt/config"
  # shellcheck disable=SC2086
  if ! (
    cd "$prefix/apt" && private_apt update &&
      plan=$(private_apt install --simulate --no-install-recommends $packages) &&
      private_apt download $packages $(echo "$plan" | sed -n 's/^Inst \(lib[^ ]*\).*/\1/p') &&
      for archive in *.deb; do dpkg-deb --extract "$archive" "$prefix" || exit; done
  ) >"$prefix.log" 2>&1; then
    tail -n 20 "$prefix.log" >&2
    echo "Could not unpack $packages. The full log is $prefix.log" >&2
    exit 1
  fi
  rm -rf "$prefix/apt"
  for program in $programs; do
    cat >"$prefix/bin/$program" <<'LAUNCHER'
#!/bin/sh
self=$(readlink -f "$0")
root=${self%/bin/*} libraries=lib/$(uname -m)-linux-gnu
export LD_LIBRARY_PATH="$root/usr/$libraries:$root/$libraries" PATH="$root/usr/sbin:$root/usr/bin:$PATH"
exec "${self##*/}" "$@"
LAUNCHER
    chmod +x "$prefix/bin/$program"
  done
  echo "$packages" >"$prefix/.installed"
}

[ $# -gt 0 ] || { echo "usage: tools.sh GROUP..." >&2; exit 2; }
[ -z "${KUBERNETES:-}" ] || check_version KUBERNETES "$KUBERNETES" 1.31
mkdir -p "$bin"
# The kernel drops the lock however this script ends.
if command -v flock >/dev/null; then
  exec 9>"$tools/lock"
  flock 9
fi

for group; do
  describe "$group"
  missing=
  [ -n "$programs" ] || missing=" $group"
  for program in $programs; do
    from_assets "$program" || missing="$missing $program"
  done
  if [ -n "$missing" ] && [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$packages" ]; then
    $install
  fi
  for program in $programs; do
    target=$prefix/bin/$program
    if [ "$program" = helm3 ]; then target=$prefix/bin/helm; fi
    if from_assets "$program"; then target=$(cd "$KUBEBUILDER_ASSETS" && pwd)/$program; fi
    [ "$(readlink "$bin/$program")" = "$target" ] || ln -sf "$target" "$bin/$program"
  done
done
