import { type BuiltInService, type OwnService, SERVICE_PORTS, TOOL_NAMES } from "@/lib/contracts/environment";

export interface ServiceToStart extends OwnService {
  /** What it prints once it is ready, where it listens before that. */
  readyLine?: string;
}

interface BuiltIn extends ServiceToStart {
  /** How the session's commands find it. */
  variables: Record<string, string>;
}

/**
 * Its port opens only once the database is there: `postgres --single` makes that beforehand. Nothing else can reach
 * the server, so it takes any password; and nothing outlives the session, so it never waits for the disk.
 */
const POSTGRES = `
data=$(mktemp -d /tmp/.postgres-XXXXXX)
initdb --no-sync --auth=trust --username=postgres --encoding=UTF8 --locale=C.UTF-8 --lc-messages=C "$data" > /dev/null
echo "CREATE DATABASE app" | postgres --single -F -D "$data" postgres > /dev/null
exec postgres -D "$data" -h 127.0.0.1 -p ${SERVICE_PORTS.postgres} -k "" -F -c full_page_writes=off -c shared_buffers=32MB -c timezone=UTC`;

const REDIS = `cd "$(mktemp -d /tmp/.redis-XXXXXX)" && exec redis-server --bind 127.0.0.1 --port ${SERVICE_PORTS.redis} --save ""`;

export const BUILT_IN_SERVICES: Record<BuiltInService, BuiltIn> = {
  postgres: {
    name: TOOL_NAMES.postgres,
    command: POSTGRES,
    port: SERVICE_PORTS.postgres,
    readyLine: "ready to accept connections",
    variables: {
      DATABASE_URL: `postgresql://postgres:postgres@127.0.0.1:${SERVICE_PORTS.postgres}/app`,
      PGHOST: "127.0.0.1",
      PGUSER: "postgres",
      PGDATABASE: "app",
    },
  },
  redis: {
    name: TOOL_NAMES.redis,
    command: REDIS,
    port: SERVICE_PORTS.redis,
    variables: { REDIS_URL: `redis://127.0.0.1:${SERVICE_PORTS.redis}` },
  },
};
