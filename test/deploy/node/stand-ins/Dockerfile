# Debian's Postgres and nats-server, started as their makers' images are, since the test has no image registry.
FROM localhost/base
RUN useradd --uid 999 --user-group postgres \
    && mkdir -p /etc/postgresql-common \
    && echo "create_main_cluster = false" >/etc/postgresql-common/createcluster.conf \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        -o Dpkg::Options::=--force-confold postgresql nats-server \
    && rm -rf /var/lib/apt/lists/* /opt/node
COPY start.sh /usr/local/bin/start
STOPSIGNAL SIGINT
ENTRYPOINT ["start"]
