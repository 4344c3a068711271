import { expect, test } from "vitest";
import { providerSays } from "@/test/core/answers";
import { tripBreaker } from "./breaker";

test("a breaker opens until the time named, and for five minutes where waiting cannot help", () => {
  expect(tripBreaker(null, providerSays("rate_limit", 86_400_000), 0).until).toBe(86_400_000);
  expect(tripBreaker(null, providerSays("bad_key"), 0).until).toBe(300_000);
});

test("with no end named it stays open twice as long each time, but sessions that fail together count once", () => {
  const outage = providerSays("outage");
  const first = tripBreaker(null, outage, 0);
  const together = tripBreaker(first, outage, 100);
  const later = tripBreaker(together, outage, 10_000);

  expect([first, together, later].map(({ at, until }) => until - at)).toEqual([2000, 2000, 4000]);
});
