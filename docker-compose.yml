# docs/containers.md says how to start this, and how to make the .env that it needs.

x-proofline: &proofline
  build: .
  env_file: .env
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-shared-settings: &shared-settings
  DATABASE_URL: postgresql://proofline_admin:${POSTGRES_PASSWORD:?see docs/containers.md}@postgres:5432/proofline
  REDIS_URL: redis://:${REDIS_PASSWORD:?see docs/containers.md}@redis:6379
  PROOFLINE_URL: ${PROOFLINE_URL:-http://localhost:3000}
  PROOFLINE_PREVIEW_URL: ${PROOFLINE_PREVIEW_URL:-http://preview.localhost:3001}
  PROOFLINE_PREVIEW_PORT: "3001"

x-checked: &checked
  interval: 5s
  timeout: 5s
  retries: 6
  start_period: 60s

services:
  postgres:
    image: postgres:15-bookworm
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: proofline_admin
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_DB: proofline
    volumes: [database:/var/lib/postgresql/data]
    restart: unless-stopped
    security_opt: [no-new-privileges:true]
    healthcheck:
      <<: *checked
      # Over TCP, which stays closed while the image makes the database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=proofline_admin, --dbname=postgres]

  redis:
    image: redis:7-bookworm
    # It keeps nothing: the sweeper refills the queue from Postgres.
    command: [redis-server, --save, "", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    restart: unless-stopped
    security_opt: [no-new-privileges:true]
    healthcheck:
      <<: *checked
      test: [CMD-SHELL, redis-cli ping | grep --quiet PONG]

  web:
    <<: *proofline
    command: [web]
    environment:
      <<: *shared-settings
      PORT: "3000"
    ports: ["127.0.0.1:3000:3000", "127.0.0.1:3001:3001"]
    volumes: [repositories:/repositories, backups:/backups]
    security_opt: [no-new-privileges:true]
    healthcheck:
      <<: *checked
      test:
        - CMD
        - node
        - --eval
        - "fetch('http://127.0.0.1:' + process.env.PORT + '/api/health/web').then(({ ok }) => process.exit(ok ? 0 : 1))"

  worker:
    <<: *proofline
    command: [worker]
    environment:
      <<: *shared-settings
      PROOFLINE_WORKER_PORT: "3002"
    # /data has no name, so that each worker gets a volume of its own for its sessions and caches.
    volumes: [repositories:/repositories, /data]
    # Long enough to snapshot its sessions, which then go on at another worker.
    stop_grace_period: 40s
    # What bubblewrap needs. It gets no capability, and does not run as root.
    security_opt:
      - no-new-privileges:true
      # Docker's own filter refuses new namespaces.
      - seccomp=docker/worker-seccomp.json
      # Docker's own profile refuses mounts, even inside such a namespace.
      - apparmor=unconfined
      # While parts of /proc are masked, the kernel gives a sandbox no /proc of its own.
      - systempaths=unconfined
    healthcheck:
      <<: *checked
      test:
        - CMD
        - node
        - --eval
        - "fetch('http://127.0.0.1:' + process.env.PROOFLINE_WORKER_PORT + '/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"

volumes:
  database:
  repositories:
  backups:
