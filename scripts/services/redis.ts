import { once } from "node:events";
import { Redis } from "ioredis";
import { messageOf } from "../support/refusal";
import { type Child, startChild } from "./child";

interface RedisServer {
  port: number;
  password: string;
}

export function redisUrl({ port, password }: RedisServer): string {
  return `redis://:${password}@127.0.0.1:${port}`;
}

/** It keeps nothing on disk: Postgres is the truth, and the sweeper refills the queue. */
export async function startRedis(server: RedisServer): Promise<Child> {
  const settings = [
    "bind 127.0.0.1",
    `port ${server.port}`,
    `requirepass ${server.password}`,
    'save ""',
    "appendonly no",
    "maxmemory-policy noeviction",
  ];
  const child = startChild({
    name: "Redis",
    command: ["redis-server", "-"],
    input: settings.join("\n"),
    env: { PATH: process.env.PATH },
    cwd: "/",
    quiet: true,
    stopSignal: "SIGTERM",
    graceSeconds: 2,
  });
  await child.waitUntil(async () => (await redisTrouble(redisUrl(server))) === undefined);
  return child;
}

/** Why the server cannot be used, if it cannot. */
export async function redisTrouble(url: string): Promise<string | undefined> {
  const client = new Redis(url, { retryStrategy: () => null });
  client.on("error", () => {});
  try {
    await once(client, "ready", { signal: AbortSignal.timeout(10_000) });
    return undefined;
  } catch (error) {
    return messageOf(error);
  } finally {
    client.disconnect();
  }
}
