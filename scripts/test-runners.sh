#!/bin/sh
# Reads the reports of real test runners. Arguments go to vitest.
set -eu
cd "$(dirname "$0")/.."

# ensure NAME INSTALLER PACKAGES…: installs into a folder of that name, unless it holds just those packages.
ensure() {
  folder=$PWD/.cache/runners/$1 installer=$2
  shift 2
  [ "$(cat "$folder/installed" 2>/dev/null)" != "$*" ] || return 0
  rm -rf "$folder"
  "$installer" "$folder" "$@"
  echo "$*" >"$folder/installed"
}
from_npm() { npm install --no-audit --no-fund --prefix "$@"; }
from_conda() { micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"; }

ensure npm from_npm jest@30 vitest@3 mocha@12 tape@5 tap@21 c8@12 tsx@4
ensure tools from_conda go-nocgo rust pytest pytest-xdist pytest-rerunfailures coverage bats-core
for version in 20 22 24; do ensure "node$version" from_conda "nodejs=$version"; done

npm run -s build
exec npx vitest run --config test/runners/vitest.config.ts "$@"
