import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { rateLimit } from "./rate-limit";
import { redis } from "./redis";

const twoAttempts = (name) => rateLimit({ name, attempts: 2, perSeconds: 300, refusal: "Too many." });
const connected = () => vi.waitFor(() => expect(redis().status).toBe("ready"), 10_000);

test("attempts are counted in Redis by key, and one that is given back does not count", async () => {
  await connected();
  const limit = twoAttempts("counted");
  await limit.take("a");
  await limit.take("a");
  await limit.giveBack("a");
  await limit.take("a");
  await limit.take("b");

  expect(await redis().get("rate-limit:counted:a")).toBe("2");
  await expect(limit.take("a")).rejects.toMatchObject({
    code: "rate_limited",
    message: "Too many. Try again in 5 minutes.",
  });
});

test("without Redis, attempts are still let through and still limited", async () => {
  await connected();
  const limit = twoAttempts("offline");
  redis().disconnect();
  await once(redis(), "end");

  await limit.take("a");
  await limit.take("a");
  await expect(limit.take("a")).rejects.toMatchObject({ code: "rate_limited" });
});
