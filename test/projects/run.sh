#!/usr/bin/env bash
# Lands scripted tasks on real projects, and follows the tutorial, as an ordinary user with the sandbox on. Arguments go to vitest.
# It needs the npm registry, and these packages of Debian or Ubuntu. As root, it installs those that are missing.
set -euo pipefail
cd "$(dirname "$0")/../.."

missing=()
for package in bubblewrap postgresql python3-venv python3-wheel-whl; do
  # Postgres's packages are often installed by version, without the one that has the plain name.
  [[ $package == postgresql ]] && compgen -G "/usr/lib/postgresql/*/bin/initdb" >/dev/null && continue
  dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
done
if ((${#missing[@]})); then
  if ((EUID != 0)); then
    echo "This tier needs: sudo apt-get install ${missing[*]}" >&2
    exit 3
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

node_modules/.bin/rolldown -c >/dev/null
node_modules/.bin/vitest run --project projects "$@"
