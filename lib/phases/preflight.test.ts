import { chmod, rm } from "node:fs/promises";
import { expect, test } from "vitest";
import { aPerson, aProvider } from "@/test/accounts";
import { aSession } from "@/test/sessions";
import { preflight } from "./preflight";

async function aBench(...vendors) {
  const person = await aPerson();
  for (const vendor of vendors) await aProvider(person, vendor);
  const work = { lease: person, project: null, signal: new AbortController().signal };
  return { work, ...(await aSession()) };
}

test("each CLI starts in the sandbox, and only a vendor with a key is ready", async () => {
  const { work, session } = await aBench("anthropic", "google");

  const found = await Promise.all(["anthropic", "openai", "google"].map((vendor) => preflight(work, session, vendor)));

  expect(found.map(({ ready }) => ready)).toEqual([true, false, true]);
  expect(found[1].checks).toEqual([
    { name: "key", ok: false, detail: "The organisation has no OpenAI key." },
    { name: "directories", ok: true, detail: "The session's directories exist and are writable." },
    { name: "cli", ok: true, detail: expect.stringMatching(/^Codex [\d.]+ starts in the sandbox/) },
  ]);
});

test("a directory that is missing or closed is repaired", async () => {
  const { work, session } = await aBench("openai");
  await rm(session.paths.home, { recursive: true });
  await chmod(session.paths.workspace, 0o500);

  const { ready, checks } = await preflight(work, session, "openai");

  expect([ready, checks[1].detail]).toEqual([true, expect.stringContaining("repair of its workspace and home")]);
});

test("a CLI that does not start is named, with the reason", async () => {
  const { work, session } = await aBench("openai");
  const withoutCli = { ...session, start: (launch) => session.start({ ...launch, mounts: [] }) };

  const { ready, checks } = await preflight(work, withoutCli, "openai");

  expect([ready, checks[2].detail]).toEqual([false, expect.stringMatching(/^Codex does not start.*no program/)]);
});
