#!/bin/sh
# Runs the real Claude Code, Codex and Gemini CLI against scripted models. Arguments go to vitest.
set -eu
cd "$(dirname "$0")/.."

# The versions are the ones that the adapters name.
packages=$(npx tsx -e "import('./src/coder/engines/installed.ts').then(({ ENGINES }) =>
  console.log(Object.values(ENGINES).map((engine) => engine.npmPackage + '@' + engine.version).join(' ')))")
folder=.cache/engines

if [ "$(cat "$folder/installed" 2>/dev/null)" != "$packages" ]; then
  rm -rf "$folder"
  # shellcheck disable=SC2086
  npm install --global --prefix "$folder" --no-audit --no-fund $packages
  echo "$packages" >"$folder/installed"
fi

npm run -s build
exec npx vitest run --config test/engines/vitest.config.ts "$@"
