import { Redis, type RedisOptions } from "ioredis";
import { config } from "./config";
import { repeatedWarning } from "./repeated-warning";
import { singleton } from "./singleton";

const COMMAND_TIMEOUT_MS = 2000;

interface Connections {
  commands?: Redis;
  subscriber?: Redis;
  listeners: Map<string, Set<() => void>>;
}

const connections = singleton<Connections>("redis", () => ({ listeners: new Map() }));
const warn = repeatedWarning("Redis cannot be reached");

/** A connection of the caller's own, which reconnects until the caller closes it. */
export function newRedis(options: Omit<RedisOptions, "replyMapping"> = {}): Redis {
  const retryStrategy = (tries: number) => Math.min(tries * 100, 1000);
  return new Redis(config().redisUrl, { retryStrategy, ...options }).on("error", warn);
}

/** Shared by the process. While Redis is down or silent, a command fails within two seconds. */
export function redis(): Redis {
  return (connections().commands ??= newRedis({ maxRetriesPerRequest: 0, commandTimeout: COMMAND_TIMEOUT_MS }));
}

/** Tells every process that listens on `channel` to look at Postgres. It may be lost, so listeners also poll. */
export function wake(channel: string): void {
  redis().publish(channel, "").catch(warn);
}

/**
 * `listener` must not throw. It is also called whenever listening begins or resumes, since a wake-up may have been
 * missed until then. Returns the function that stops listening.
 */
export function onWake(channel: string, listener: () => void): () => void {
  const { listeners } = connections();
  const onChannel = listeners.get(channel) ?? new Set();
  listeners.set(channel, onChannel.add(listener));
  subscribe(channel, () => onChannel.has(listener) && listener());

  return () => {
    if (!onChannel.delete(listener) || onChannel.size > 0) return;
    listeners.delete(channel);
    const { subscriber } = connections();
    if (subscriber?.status === "ready") subscriber.unsubscribe(channel).catch(warn);
  };
}

/** Closes the shared connections. Those from `newRedis` belong to their callers. */
export async function closeRedis(): Promise<void> {
  const shared = connections();
  const { commands, subscriber } = shared;
  shared.commands = shared.subscriber = undefined;
  subscriber?.disconnect();
  // QUIT lets the last wake-ups leave first.
  if (commands?.status === "ready") await commands.quit().catch(warn);
  commands?.disconnect();
}

function subscribe(channel: string, onListening: () => void = () => notify(channel)): void {
  const subscriber = (connections().subscriber ??= newSubscriber());
  if (subscriber.status === "ready") subscriber.subscribe(channel).then(onListening, warn);
}

function newSubscriber(): Redis {
  // ioredis would restore only the channels that it had before an outage, not those added or dropped during it.
  return newRedis({ autoResubscribe: false, autoResendUnfulfilledCommands: false })
    .on("ready", () => connections().listeners.forEach((_, channel) => subscribe(channel)))
    .on("message", notify);
}

function notify(channel: string): void {
  for (const listener of [...(connections().listeners.get(channel) ?? [])]) listener();
}
