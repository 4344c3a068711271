import { withConnection } from "../database/connection";
import { type Child, startChild } from "./child";
import { ADMIN_ROLE, openCluster } from "./postgres-cluster";
import { clearLeftovers, clusterName } from "./postgres-leftovers";

export interface PostgresServer {
  folder: string;
  port: number;
  password: string;
  /** Its data will be thrown away, so it need not survive a power cut. */
  disposable?: boolean;
}

export function adminUrl({ port, password }: PostgresServer): string {
  return `postgresql://${ADMIN_ROLE}:${password}@127.0.0.1:${port}/postgres`;
}

export async function startPostgres(server: PostgresServer): Promise<Child> {
  const { program, user } = await openCluster(server.folder, server.password);
  await clearLeftovers(server.folder);

  const settings = {
    cluster_name: clusterName(server.folder),
    listen_addresses: "127.0.0.1",
    port: server.port,
    // An ordinary user cannot write to the default folder for sockets.
    unix_socket_directories: "",
    fsync: server.disposable ? "off" : "on",
  };
  const options = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const child = startChild({
    name: "Postgres",
    command: [program, "-D", server.folder, ...options],
    env: { PATH: process.env.PATH },
    cwd: "/",
    user,
    quiet: true,
    // On SIGTERM it would wait for its clients.
    stopSignal: "SIGINT",
    graceSeconds: 10,
  });
  await child.waitUntil(() => withConnection(adminUrl(server), async () => true).catch(() => false));
  return child;
}
