#!/usr/bin/env bash
# Makes in the folder $1 what the Dockerfile's base image holds, Debian and Node $2, so that no image registry is needed.
set -euo pipefail
root=$1
[[ -e $root ]] && exit 0
rm -rf "$root.partial"

release=$(. /etc/os-release && echo "$VERSION_CODENAME")
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $release" 'Origin: Debian' | sort -u | head -1)
mmdebstrap --quiet --variant=apt --include=passwd "$release" "$root.partial" "$mirror"
micromamba create --yes --quiet --prefix "$root.partial/opt/node" --relocate-prefix /opt/node --always-copy \
  --channel conda-forge "nodejs=$2" >/dev/null
# Whatever lets this machine's npm trust its registry.
cp /etc/ssl/certs/ca-certificates.crt "$root.partial/opt/trusted.crt"
mv "$root.partial" "$root"
