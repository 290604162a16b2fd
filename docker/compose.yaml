# A server and a metastore on PostgreSQL, sharing one warehouse volume:
#   METASTORE_PASSWORD=... docker compose -f docker/compose.yaml up --build
# The ports are published to this host only, because no login is set.
name: skep

x-skep: &skep
  build:
    context: ..
    dockerfile: docker/Dockerfile
  volumes:
    - warehouse:/data

services:
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: skep
      POSTGRES_PASSWORD: ${METASTORE_PASSWORD:?choose a password for the database}
    volumes:
      - catalog:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=skep]
      interval: 2s
      retries: 30

  metastore:
    <<: *skep
    environment:
      METASTORE_PASSWORD: ${METASTORE_PASSWORD}
    command:
      - metastore
      - --hiveconf=hive.metastore.thrift.bind.host=0.0.0.0
      - --hiveconf=javax.jdo.option.ConnectionURL=jdbc:postgresql://database/skep
      - --hiveconf=javax.jdo.option.ConnectionUserName=skep
      - --hiveconf=javax.jdo.option.ConnectionPassword=$${env.METASTORE_PASSWORD}
    ports:
      - 127.0.0.1:9083:9083
    depends_on:
      database:
        condition: service_healthy
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9083"]
      interval: 2s
      retries: 30

  server:
    <<: *skep
    command:
      - server
      - --hiveconf=hive.server2.thrift.bind.host=0.0.0.0
      - --hiveconf=hive.metastore.uris=thrift://metastore:9083
    ports:
      - 127.0.0.1:10000:10000
    stop_grace_period: 1m
    depends_on:
      metastore:
        condition: service_healthy

volumes:
  catalog:
  warehouse:
