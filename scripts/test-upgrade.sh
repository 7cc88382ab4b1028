#!/bin/sh
# Builds 0.1.0 from git history, has it leave work behind, and goes on with this version. Arguments go to vitest.
set -eu
cd "$(dirname "$0")/.."

commit=5830adc
if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
  echo "Skipped: this clone lacks $commit, the commit of 0.1.0. \`git fetch --unshallow\` brings it."
  exit 0
fi

# Outside the repository, so that it can load none of this version's dependencies.
RELEASE=$(mktemp -d)
export RELEASE
trap 'rm -rf "$RELEASE"' EXIT
git archive "$commit" | tar -x -C "$RELEASE"
(cd "$RELEASE" && npm ci --prefer-offline --no-audit --no-fund --loglevel error)

npm run -s build
npx vitest run --config test/upgrade/vitest.config.ts "$@"
