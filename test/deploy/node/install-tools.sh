#!/usr/bin/env bash
# Adds the programs of a node to the folder $1, unless they are there. Debian's are only unpacked, so no daemon starts.
set -euo pipefail
tools=$1

if [[ ! -e $tools/bin/kubelet ]]; then
  version=$("$tools/bin/kube-apiserver" --version | sed 's/.* v//; s/[^0-9.].*//')
  micromamba create --yes --quiet --prefix "$tools/conda-node" --channel conda-forge "kubernetes-node=$version" coredns traefik >/dev/null
  ln -sf "$tools"/conda/bin/kube-scheduler "$tools"/conda-node/bin/{coredns,kube-proxy,kubelet,traefik} "$tools/bin"
fi

if [[ ! -e $tools/debian/usr/bin/containerd ]]; then
  apt-get update -qq
  archives=$(mktemp -d)
  trap 'rm -rf "$archives"' EXIT
  chown _apt "$archives"
  (cd "$archives" && apt-get download -qq containerd runc containernetworking-plugins iptables \
    libip4tc2 libip6tc2 libxtables12 libnftnl11 libnetfilter-conntrack3 libnfnetlink0)
  for archive in "$archives"/*.deb; do dpkg -x "$archive" "$tools/debian"; done
fi

# Installing iptables would have made these, and told it where its libraries are.
libraries=$(echo "$tools"/debian/usr/lib/*-linux-gnu)
for name in {iptables,ip6tables}{,-save,-restore}; do
  printf '#!/bin/sh\nLD_LIBRARY_PATH=%q XTABLES_LIBDIR=%q exec %q %s "$@"\n' \
    "$libraries" "$libraries/xtables" "$tools/debian/usr/sbin/xtables-nft-multi" "$name" >"$tools/bin/$name"
  chmod +x "$tools/bin/$name"
done
ln -sf "$tools/debian/usr/sbin/runc" "$tools/bin"
