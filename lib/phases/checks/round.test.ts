import { expect, test } from "vitest";
import { standingOf } from "@/lib/core/checks/standing";
import { commitFiles } from "@/test/repositories";
import { someWork } from "@/test/work";
import { checkList } from "./check-list";
import { runRoundReusing } from "./reuse";
import { runRound } from "./round";

const FILES = { "a.txt": "committed ", "web/a.txt": "", "web/app/a.txt": "", "api/a.txt": "" };
const judge = (result) => standingOf(result, null);
const criterion = (command) => ({ id: "C1", command, target: null });

async function resultsOf(work, commit, checks, run = runRound) {
  return [...(await run(work, { commit, checks, judge, retries: true })).values()];
}

test("checks run in order and past a failure, each on the commit's files, and only criteria see the overlays", async () => {
  const work = await someWork({ criteriaFiles: [{ path: "web/b.txt", content: "overlay", overlay: true }] });
  const checks = checkList(
    [
      { kind: "test", command: "cat a.txt installed; test ! -e web/b.txt" },
      { kind: "lint", command: "rm -r a.txt web; ln -s /tmp web; false" },
      { kind: "install", command: "printf installed | tee installed > a.txt; rm api/a.txt; chmod a-w api" },
    ],
    [criterion("cat a.txt web/b.txt; ls /tmp")],
  );

  expect(await resultsOf(work, await commitFiles(work.repository, FILES), checks)).toMatchObject([
    { kind: "install", standing: "passes" },
    { kind: "lint", standing: "blocks", flaky: false, output: "" },
    { kind: "test", standing: "passes", output: "committed installed" },
    { criterionId: "C1", output: "committed overlay" },
  ]);
});

test("a failed install ends the list for its directory alone, and a failure that does not repeat is flaky", async () => {
  const work = await someWork();
  const checks = checkList([
    { kind: "install", command: "false", directory: "./web/" },
    { kind: "lint", command: "true", directory: "web/app" },
    { kind: "lint", command: "test -e /tmp/seen || { touch /tmp/seen; false; }", directory: "api" },
  ]);

  expect(await resultsOf(work, await commitFiles(work.repository, FILES), checks)).toMatchObject([
    { directory: "web", standing: "blocks" },
    { directory: "api", standing: "passes", flaky: true },
  ]);
});

test("a pass is reused for the same tree, but no failure is, nor a pass from another run or other criteria files", async () => {
  const work = await someWork();
  const first = await commitFiles(work.repository, FILES);
  const [same, other] = await Promise.all(
    [{}, { "c.txt": "" }].map((files) => commitFiles(work.repository, files, first)),
  );
  const checks = checkList([{ kind: "lint", command: "true" }], [criterion("false")]);
  const reused = async (commit, fields = {}) => {
    const results = await resultsOf({ ...work, ...fields }, commit, checks, runRoundReusing);
    expect(results.map((result) => result.commit)).toEqual([commit, commit]);
    return results.filter(({ note }) => note?.startsWith("Not run again")).map(({ kind }) => kind);
  };

  expect([await reused(first), await reused(same), await reused(other)]).toEqual([[], ["lint"], []]);
  expect(await reused(same, { lease: { ...work.lease, runId: "another" } })).toEqual([]);
  expect(await reused(same, { criteriaFiles: [{ path: "check.js", content: "" }] })).toEqual([]);
});
