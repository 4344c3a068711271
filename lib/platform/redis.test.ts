import { afterAll, expect, test, vi } from "vitest";
import { until } from "@/scripts/support/until";
import { startRelay } from "@/test/relay";
import { log } from "./log";
import { closeRedis, onWake, redis, wake } from "./redis";

const server = await startRelay(process.env.REDIS_URL);
process.env.REDIS_URL = server.url;
afterAll(async () => {
  await closeRedis();
  server.stop();
});

const calls = (listener, count) => until(`call ${count}`, () => listener.mock.calls.length >= count);

async function listening(channel) {
  const listener = vi.fn();
  const stop = onWake(channel, listener);
  await calls(listener, 1);
  return { listener, stop };
}

test("a wake-up reaches those who listen on its channel, and nobody else", async () => {
  const [left, stayed, other] = [await listening("a"), await listening("a"), await listening("b")];
  left.stop();
  for (const { listener } of [left, stayed, other]) listener.mockClear();

  wake("a");
  await calls(stayed.listener, 1);

  expect(left.listener).not.toHaveBeenCalled();
  expect(other.listener).not.toHaveBeenCalled();
});

test("while Redis is down, commands fail and the log is not flooded; afterwards every listener hears again", async () => {
  const warn = vi.spyOn(log, "warn");
  const before = (await listening("before")).listener;

  server.goDown();
  await until("several reconnections", () => server.refused >= 4);
  const during = vi.fn();
  onWake("during", during);
  wake("nobody");
  await expect(redis().ping()).rejects.toThrow();
  expect(warn).toHaveBeenCalledOnce();

  server.comeBack();
  await Promise.all([calls(before, 2), calls(during, 1), until("Redis", () => redis().status === "ready")]);
  wake("before");
  wake("during");
  await Promise.all([calls(before, 3), calls(during, 2)]);
});
