#!/usr/bin/env bash
# Fetches Gitea and GitHub's API description into the cache, then runs this tier. Arguments go to vitest.
set -euo pipefail
cd "$(dirname "$0")/../.."

cache=$PWD/node_modules/.cache/forge

if [[ ! -x $cache/gitea/bin/gitea ]]; then
  installer=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "Gitea comes from conda-forge. Install micromamba, mamba or conda, and run this again." >&2
    exit 3
  }
  "$installer" create --yes --quiet --prefix "$cache/gitea" --override-channels --channel conda-forge "gitea=1.25"
fi

# The package unpacks to 398 MB, of which one file is needed.
if [[ ! -e $cache/openapi/api.github.com.json ]]; then
  mkdir -p "$cache"
  download=$(mktemp -d "$cache/download.XXXXXX")
  (cd "$download" && npm pack --silent @octokit/openapi@24.0.0 >/dev/null &&
    tar xzf ./*.tgz --strip-components=2 package/generated/api.github.com.json && rm ./*.tgz)
  rm -rf "$cache/openapi"
  mv "$download" "$cache/openapi"
fi

node_modules/.bin/rolldown -c >/dev/null
node_modules/.bin/vitest run --project forge "$@"
