# Postgres, Redis and a stand-in for Qdrant. The tests make their own databases, and start their own Redis and Qdrant.
command -v redis-server >/dev/null || apt_install redis-server

if [ -z "${BENCHCARD_TEST_POSTGRES_URL:-}" ]; then
  [ -d /etc/postgresql ] || apt_install postgresql
  pg_isready -q -h 127.0.0.1 || pg_ctlcluster --skip-systemctl-redirect "$(ls /etc/postgresql | tail -1)" main start
  until pg_isready -q -h 127.0.0.1; do sleep 1; done
  export BENCHCARD_TEST_POSTGRES_URL=postgres://benchcard_test:benchcard_test@127.0.0.1:5432/postgres
  psql -qw "$BENCHCARD_TEST_POSTGRES_URL" -c '' 2>/dev/null ||
    (cd / && su postgres -c "psql -qc \"create role benchcard_test login createdb password 'benchcard_test'\"")
fi

export BENCHCARD_TEST_QDRANT_PYTHON="$CI_TOOLS/qdrant/bin/python"
if ! "$BENCHCARD_TEST_QDRANT_PYTHON" -c 'import qdrant_client' 2>/dev/null; then
  python3 -m venv "$CI_TOOLS/qdrant"
  "$CI_TOOLS/qdrant/bin/pip" install -q qdrant-client==1.18.0
fi

# Only its `config` command is used, which needs no Docker engine.
if ! command -v docker-compose >/dev/null; then
  [ -x "$CI_TOOLS/compose/bin/docker-compose" ] || micromamba create -qy -p "$CI_TOOLS/compose" -c conda-forge docker-compose
  export PATH="$PATH:$CI_TOOLS/compose/bin"
fi
