#!/bin/sh
# The two one-shot steps around the Temporal server's start. Both are safe to repeat.
set -eu

store() {
  tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u healgate --db $1"
  $tool create
  $tool setup-schema -v 0.0
  $tool update-schema -d "/etc/temporal/schema/postgresql/v12/$2/versioned"
}

case "$1" in
  schema)
    store temporal temporal
    store temporal_visibility visibility
    ;;
  namespace)
    temporal operator namespace describe --namespace default >/dev/null 2>&1 ||
      temporal operator namespace create --namespace default --retention 720h
    ;;
esac
