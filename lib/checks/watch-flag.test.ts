import { expect, test } from "vitest";
import { watchFlagIn } from "./watch-flag";

test.each([
  ["npx jest --watchAll --coverage", {}, "npx jest --coverage"],
  ["npx vitest watch src", {}, "npx vitest run src"],
  ["npx tsc -w --noEmit", {}, "npx tsc --noEmit"],
  ["npm test", { test: "node --test --watch" }, "node --test"],
  ["pnpm run check | tail", { check: "tsc && jest --watch" }, "npx -c 'tsc && jest'"],
])("%s with the scripts %j watches, and %s is offered", (command, scripts, offer) => {
  expect(watchFlagIn(command, scripts)).toEqual({
    cause: "watch",
    detail: expect.stringContaining(`use \`${offer}\``),
  });
});

test.each([
  ["npm test", { test: "vitest", dev: "vitest --watch" }],
  ["npm test -- --watchAll=false", { test: "jest --watchAll" }],
  ["npx jest -w 2 --watchman", {}],
  ["timeout 2 node bin/site.js --watch", {}],
  ["npm test", { test: "npm test" }],
])("%s with the scripts %j does not watch", (command, scripts) => {
  expect(watchFlagIn(command, scripts)).toBeNull();
});
