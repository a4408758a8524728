#!/usr/bin/env bash
# The first process inside fence.sh. It makes the new namespaces look like a machine, and runs the command there.
set -euo pipefail
(($$ == 1)) || {
  echo "Only fence.sh may run this." >&2
  exit 3
}
disk=$1
shift

hostname node
hierarchies=$(awk '$3 == "cgroup" { sub(/.*\//, "", $2); print $2 }' /proc/mounts)
umount --recursive /sys/fs/cgroup
# The machine's own /sys would show its network devices, and not these.
mount -t sysfs -o ro sysfs /sys
mount -t tmpfs tmpfs /sys/fs/cgroup
for name in $hierarchies; do
  mkdir "/sys/fs/cgroup/$name"
  [[ $name == systemd ]] && options=none,name=systemd || options=$name
  mount -t cgroup -o "$options" cgroup "/sys/fs/cgroup/$name"
done

# Only the settings of the network belong to this namespace. The kubelet insists on three others, and is shown files.
mount --bind /proc/sys /proc/sys
mount --bind /proc/sys/net /proc/sys/net
mount -o remount,bind,ro /proc/sys
for setting in kernel/panic=10 kernel/panic_on_oops=1 vm/overcommit_memory=1; do
  file=$(mktemp --tmpdir="$disk")
  echo "${setting#*=}" >"$file"
  mount --bind "$file" "/proc/sys/${setting%=*}"
done

mount -t tmpfs tmpfs /run
for folder in /opt /var/lib /var/log; do
  mkdir -p "$disk$folder"
  mount --bind "$disk$folder" "$folder"
done
echo "127.0.0.1 localhost node" >"$disk/hosts"
mount --bind "$disk/hosts" /etc/hosts
mount --make-rshared /

# A node needs an address and a default route. Both ends of the cable are in here, so nothing can get out.
ip link set lo up
ip link add eth0 type veth peer name nowhere
ip address add 192.0.2.1/24 dev eth0
ip link set eth0 up
ip link set nowhere up
ip route add default via 192.0.2.2

mkdir "$disk/home"
# This shell stays, to reap what the containers' shims leave.
env -i PATH="$PATH" HOME="$disk/home" NO_COLOR="${NO_COLOR:-}" "$@"
