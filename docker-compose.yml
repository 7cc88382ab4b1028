# healgate workers, Temporal and Postgres. docs/operating.md says how to start it.
name: healgate

x-password: &password ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env, as letters and digits}

x-temporal-tools: &temporal-tools
  image: temporalio/admin-tools:1.30.1
  restart: on-failure:5
  entrypoint: [/bin/sh, /deploy/temporal-setup.sh]
  volumes: ["./deploy:/deploy:ro"]

# Temporal and its UI have no login. They listen only on the loopback of one network namespace, where the bridge serves
# them as Unix sockets in the `state` volume. No sandbox is shown that volume.
x-beside-temporal: &beside-temporal
  network_mode: service:temporal-network

x-worker: &worker
  build: .
  restart: unless-stopped
  stop_grace_period: 150s
  env_file: [{ path: .env, required: false }]
  environment:
    HEALGATE_DATABASE_URL: postgres://healgate:${POSTGRES_PASSWORD}@postgres:5432/healgate
    TEMPORAL_ADDRESS: unix:/var/lib/healgate/temporal/grpc.sock
  volumes:
    # The folder and not the file, so that an editor's save is seen.
    - ./config:/etc/healgate:ro
    - state:/var/lib/healgate
  # Docker's defaults forbid bubblewrap its user namespace, its mounts and its own /proc.
  security_opt:
    - seccomp=unconfined
    - apparmor=unconfined
    - systempaths=unconfined
    - no-new-privileges=true
  cap_drop: [ALL]
  depends_on:
    temporal-bridge: { condition: service_healthy }
    temporal-namespace: { condition: service_completed_successfully }

services:
  postgres:
    image: postgres:16
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: healgate
      POSTGRES_PASSWORD: *password
    networks: [default, temporal]
    ports: ["127.0.0.1:7432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the image's temporary first-start server does not listen on.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, healgate]
      interval: 3s
      retries: 40

  temporal-schema:
    <<: *temporal-tools
    command: [schema]
    environment:
      SQL_PASSWORD: *password
    depends_on:
      postgres: { condition: service_healthy }

  # Holds the namespace, so that any of the others can restart.
  temporal-network:
    image: postgres:16
    restart: unless-stopped
    init: true
    entrypoint: [sleep, infinity]
    networks: [temporal]

  temporal:
    <<: *beside-temporal
    image: temporalio/server:1.30.1
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: healgate
      POSTGRES_PWD: *password
      BIND_ON_IP: 127.0.0.1
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/config/dynamicconfig/healgate.yaml
    volumes: ["./deploy/temporal.yaml:/etc/temporal/config/dynamicconfig/healgate.yaml:ro"]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "7233"]
      interval: 3s
      retries: 60
    depends_on:
      temporal-schema: { condition: service_completed_successfully }

  temporal-namespace:
    <<: [*temporal-tools, *beside-temporal]
    command: [namespace]
    environment:
      TEMPORAL_ADDRESS: 127.0.0.1:7233
    depends_on:
      temporal: { condition: service_healthy }

  temporal-ui:
    <<: *beside-temporal
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    environment:
      TEMPORAL_ROOT: /deploy
      TEMPORAL_CONFIG_DIR: ui
    volumes: ["./deploy:/deploy:ro"]
    depends_on:
      temporal-namespace: { condition: service_completed_successfully }

  temporal-bridge:
    <<: *beside-temporal
    build: .
    restart: unless-stopped
    entrypoint: [tini, --, node, /opt/healgate/dist/bridge.js]
    command: [/var/lib/healgate/temporal, "7233", "8080"]
    volumes: ["state:/var/lib/healgate"]
    cap_drop: [ALL]
    healthcheck:
      test: [CMD, test, -S, /var/lib/healgate/temporal/proxy.sock]
      interval: 3s

  # The worker whose door is published. `docker compose logs door` shows its address and key.
  door:
    <<: *worker
    ports: ["127.0.0.1:8233:8233"]

  # Scale with `docker compose up -d --scale worker=3`. The image has the health check.
  worker: *worker

networks:
  temporal: { internal: true }

volumes:
  postgres:
  state:
