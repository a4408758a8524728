#!/usr/bin/env bash
# Installs this tier's tools, then runs it. Arguments pick test files by a part of their names.
set -euo pipefail
cd "$(dirname "$0")/../.."
((EUID == 0)) || {
  echo "This tier builds an image and makes namespaces. Run it as root, on a Debian machine that you can spare." >&2
  exit 3
}

tools=$PWD/node_modules/.cache/laneway-deploy
test/deploy/install-tools.sh "$tools"
export PATH=$tools/debian/usr/bin:$tools/bin:$PATH:/usr/sbin
vitest=(node_modules/.bin/vitest run --project deploy --no-file-parallelism)

# The image needs apt and npm, and Postgres and nats-server may have to be fetched, so these two have a network.
online=(test/deploy/servers.test.ts test/deploy/image.test.ts)
status=0
if [[ $# == 0 || " $* " == *image* ]]; then "${vitest[@]}" "${online[@]}" || status=$?; else "${vitest[@]}" "${online[0]}"; fi
[[ $* == image ]] && exit $status

# The rest has only loopback, and an /etc/hosts of its own, so that the manifests' names and ports work as they are.
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
echo "127.0.0.1 localhost" >"$home/hosts"
unshare --net --mount sh -c 'ip link set lo up && mount --bind "$0" /etc/hosts && exec "$@"' "$home/hosts" \
  env -i PATH="$PATH" HOME="$home" NO_COLOR="${NO_COLOR:-}" DEPLOY_HOSTS="$home/hosts" \
  "${vitest[@]}" "${online[@]/#/--exclude=}" "$@"
exit $status
