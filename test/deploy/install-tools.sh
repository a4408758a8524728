#!/usr/bin/env bash
# Puts the programs that this tier needs in the folder $1, unless they are there. Needs root, apt and micromamba.
set -euo pipefail
tools=$1
mkdir -p "$tools"

missing=()
for program in buildah mmdebstrap openssl; do command -v $program >/dev/null || missing+=("$program"); done
command -v pg_dump >/dev/null || missing+=(postgresql-client)
PATH=$PATH:/usr/sbin command -v ip >/dev/null || missing+=(iproute2)
if ((${#missing[@]})); then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

if [[ ! -e $tools/bin/helm ]]; then
  command -v micromamba >/dev/null || {
    echo "The Kubernetes programs come from conda-forge. Install micromamba, and run this again." >&2
    exit 3
  }
  micromamba create --yes --quiet --prefix "$tools/conda" --channel conda-forge \
    kubernetes-server kubernetes-client kubernetes-helm etcd docker-compose >/dev/null
  mkdir -p "$tools/bin"
  ln -sf "$tools"/conda/bin/{etcd,kube-apiserver,kube-controller-manager,kubectl,docker-compose,helm} "$tools/bin"
fi

# conda-forge's Prometheus has no promtool. Debian's is only unpacked, since installing it would start a server.
if [[ ! -e $tools/debian/usr/bin/promtool ]]; then
  apt-get update -qq
  archives=$(mktemp -d)
  trap 'rm -rf "$archives"' EXIT
  chown _apt "$archives"
  (cd "$archives" && apt-get download -qq $(apt-cache search --names-only '^(prometheus|promtool)$' | cut -d' ' -f1))
  for archive in "$archives"/*.deb; do dpkg -x "$archive" "$tools/debian"; done
fi
