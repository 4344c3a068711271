import { expect, test } from "vitest";
import { commitFiles } from "@/test/repositories";
import { someWork } from "@/test/work";
import { tryout } from "../kinds/tryout";

const anApp = (script) => ({ Procfile: `web: ${script}\n` });
const LIBRARY = { "README.md": "A library\n" };

/** The phase has no agent, so it would throw if it asked the tester. */
async function tryOut(before, after) {
  const work = await someWork();
  const baseCommit = await commitFiles(work.repository, before);
  const commit = await commitFiles(work.repository, after, baseCommit);
  const { result } = await tryout({
    ...work,
    phase: { kind: "tryout", spec: { commit } },
    state: { run: { baseCommit } },
  });
  return { ...result, events: work.events };
}

test("a new app that crashes blocks, with its output", async () => {
  expect(await tryOut(LIBRARY, anApp("echo No routes; exit 3"))).toMatchObject({
    checks: [{ kind: "app", standing: "blocks", exitCode: 3, output: "No routes\n" }],
    tester: null,
  });
});

test("an app that did not answer on the base either is not proven", async () => {
  const { checks } = await tryOut(anApp("exit 1"), anApp("exit 2"));

  expect(checks).toMatchObject([{ standing: "not_proven", note: expect.stringContaining("before this run either") }]);
});

test("a command that ends well without listening leaves no evidence, and for a library nothing runs", async () => {
  expect(await tryOut(LIBRARY, anApp("true"))).toMatchObject({ checks: [], tester: null });
  expect(await tryOut(LIBRARY, { "index.js": "" })).toEqual({ checks: [], tester: null, events: [] });
});
