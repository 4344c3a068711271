import { writeFileSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "@/test/loopback";
import { probeSandbox } from "./probe";

afterEach(() => vi.unstubAllEnvs());

test("the real bubblewrap passes", async () => {
  expect(await probeSandbox()).toEqual({ ok: true });
});

test("a PATH without bubblewrap is named as the cause", async () => {
  vi.stubEnv("PATH", scratchFolder());

  expect(await probeSandbox()).toMatchObject({ ok: false, cause: "missing" });
});

test.each([
  ["bwrap: setting up uid map: Permission denied", "apparmor"],
  ["bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "apparmor"],
  ["bwrap: No permissions to create a new namespace", "other"],
])("%s has the cause %s", async (message, cause) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "bwrap"), `#!/bin/sh\necho "${message}" >&2\nexit 1\n`);
  await chmod(join(folder, "bwrap"), 0o755);
  vi.stubEnv("PATH", folder);

  expect(await probeSandbox()).toEqual({ ok: false, cause, detail: expect.stringContaining(message) });
});
