#!/bin/sh
# One image stands in for three, which differ in what they are given.
set -eu
[ $# -eq 0 ] || exec nats-server "$@"
# This is a pod's first container, which only holds its namespaces.
[ -n "${PGDATA:-}" ] || exec sleep infinity

PATH=$(echo /usr/lib/postgresql/*/bin):$PATH
if [ ! -s "$PGDATA/PG_VERSION" ]; then
  printf %s "$POSTGRES_PASSWORD" >/tmp/password
  initdb --username="$POSTGRES_USER" --pwfile=/tmp/password --encoding=UTF8 --locale=C
  echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
  echo "CREATE DATABASE $POSTGRES_DB" | postgres --single postgres
fi
exec postgres -c listen_addresses='*'
