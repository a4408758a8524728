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

# A real node takes long, so it runs only when it is asked for. Each file gets a fresh one, and further words pick files.
if [[ ${1:-} == node ]]; then
  shift
  test/deploy/node/install-tools.sh "$tools"
  node_modules/.bin/jiti test/deploy/node/build-images.ts
  status=0
  for file in test/deploy/node/*.test.ts; do
    [[ $# == 0 || " $* " == *" $(basename "$file" .test.ts) "* ]] || continue
    test/deploy/node/fence.sh node_modules/.bin/vitest run --project node "$file" || status=$?
  done
  exit $status
fi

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
