#!/usr/bin/env bash
# Installs the committed healgate outside the checkout, from a tarball and from a git URL, on Node 20 and 24.
# Each copy runs the demo and heals a repository with `run`, against scripted models.
set -euo pipefail
checkout=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

git clone --quiet "$checkout" "$scratch/clone"
(cd "$scratch/clone" && npm ci --silent --ignore-scripts && npm pack --silent --pack-destination "$scratch" >/dev/null)
tarball=$(echo "$scratch"/healgate-*.tgz)

for major in 20 24; do
  node_bin=$(dirname "$(command -v node)")
  if [[ $(node --version) != "v$major."* ]]; then
    node_bin=$checkout/.cache/node-$major/bin
    [ -x "$node_bin/node" ] || micromamba create --yes --quiet --prefix "${node_bin%/bin}" --channel conda-forge "nodejs=$major"
  fi
  for source in "$tarball" "git+file://$scratch/clone"; do
    project=$(mktemp -d "$scratch/project-XXXX")
    (
      export PATH=$node_bin:$PATH HEALGATE_HOME=$project/state
      cd "$project"
      echo '{}' >package.json
      npm install --silent "$source"
      cd "$checkout"
      node --import tsx scripts/try-installed.ts "$project/node_modules/.bin/healgate"
      echo "ok: Node $(node --version), installed from ${source##*/}"
    )
  done
done
