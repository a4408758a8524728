#!/usr/bin/env bash
# Runs a command where it may act as a Kubernetes node: in cgroups and namespaces of its own, which end with it.
# It changes no setting of this machine, and fails if anything is left behind. It needs cgroup v1.
set -euo pipefail
here=$(dirname "$(realpath "$0")")

cgroups=()
while IFS=: read -r _ controllers path; do
  hierarchy=/sys/fs/cgroup/${controllers#name=}
  [[ -n $controllers ]] || hierarchy=/sys/fs/cgroup/unified
  [[ -d $hierarchy ]] && cgroups+=("$hierarchy${path%/}/laneway-node-$$")
done </proc/self/cgroup
[[ -d /sys/fs/cgroup/memory ]] || {
  echo "This test makes its cgroups in the way of cgroup v1, and this machine has only v2." >&2
  exit 3
}

mounts_before=$(cut -d' ' -f5 /proc/self/mountinfo)
disk=$(mktemp -d "${TMPDIR:-/tmp}/laneway-node-XXXXXX")

clean_up() {
  local status=$? cgroup
  # That ends the first process of the namespace, and the kernel then ends all the others.
  kill -KILL "${fenced:-}" 2>/dev/null || true
  for cgroup in "${cgroups[@]}"; do
    # A cgroup cannot be removed while a process is in it, so this also shows that none is left.
    for _ in $(seq 100); do
      find "$cgroup" -depth -type d -exec rmdir {} + 2>/dev/null || true
      [[ -d $cgroup ]] && sleep 0.2 || break
    done
    [[ ! -d $cgroup ]] || { echo "The node has left the cgroup $cgroup behind." >&2 && status=1; }
  done
  [[ $(cut -d' ' -f5 /proc/self/mountinfo) == "$mounts_before" ]] || { echo "The node has left a mount behind." >&2 && status=1; }
  rm -rf --one-file-system "$disk"
  exit $status
}
trap clean_up EXIT

for cgroup in "${cgroups[@]}"; do
  mkdir "$cgroup"
  [[ $cgroup != */cpuset/* ]] || for file in cpuset.cpus cpuset.mems; do cat "$cgroup/../$file" >"$cgroup/$file"; done
done
(
  for cgroup in "${cgroups[@]}"; do echo $BASHPID >"$cgroup/cgroup.procs"; done
  exec unshare --net --mount --pid --uts --ipc --cgroup --fork --kill-child --mount-proc "$here/furnish.sh" "$disk" "$@"
) &
fenced=$!
wait $fenced
