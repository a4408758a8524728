#!/usr/bin/env bash
# Records rows and messages from the released code. Usage: record.sh CHECKOUT, an installed checkout of a6f304d.
set -euo pipefail
released=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
cd "$released"

cp -r "$here" test/recorder
trap 'rm -r "$released/test/recorder"' EXIT
node_modules/.bin/rolldown test/recorder/record-rows.js -p node -o test/recorder/bundle.mjs >&2
node test/recorder/bundle.mjs >"$here/../released-rows.jsonl"

mv test/recorder/record-messages.js test/recorder/record-messages.test.ts
RECORDING="$here/../released-messages.jsonl" node_modules/.bin/vitest run test/recorder
