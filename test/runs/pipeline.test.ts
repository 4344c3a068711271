import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { listFiles } from "@/lib/git/files";
import { config } from "@/lib/platform/config";
import { after, shell, write } from "@/lib/scripted-model/steps";
import { aRole } from "../core/pipeline";
import { handle } from "../web";
import { aLatch, aRun, MULTIPLY, plan, PROJECT, task, trivial, withWorker, WITHOUT_NPM } from "./harness";
import { byInstance, ends, instanceOf } from "./harness/pipeline";

const worker = withWorker();

const GUIDE = "Top\n\none\ntwo\nthree\n\nBottom\n";
const TWO_SECTIONS = { brief: "## Code\n\nAdd multiply.\n\n## Guide\n\nExplain it to people.\n" };

async function aPipelineRun({ roles, apply, instances, planned, files, request, model, vendors = ["openai"] }) {
  const run = await aRun({
    vendors,
    files: { ...PROJECT, ...files },
    settings: WITHOUT_NPM,
    pipeline: { name: "own", apply, roles },
    request: { workflow: "pipeline", pipeline: "own", vendors: { executor: "openai" }, ...request },
    model: {
      ...(planned ? { planner: () => [plan(planned)] } : { triage: trivial }),
      pipeline: byInstance(instances),
      ...model,
    },
  });
  return {
    ...run,
    launches: (name) => run.model.sessions("pipeline").filter((session) => instanceOf(session) === name),
    boards: async () => (await run.api("GET", `/runs/${run.id}/boards`)).boards,
    detail: ({ phaseId }) => run.api("GET", `/runs/${run.id}/roles/${phaseId}`),
  };
}

const cardOf = (board, name) => board.cards.find((card) => card.name === name);
const warningsOf = (board) => board.log.flatMap(({ warning, text }) => (warning ? text : []));

test("shards of files build side by side within their paths, and people approve the apply that the next role sees", async () => {
  const together = aLatch();
  const accented = { "src/a/café.ts": "export const drink = 2;\n" };
  const run = await aPipelineRun({
    apply: "role",
    vendors: ["openai", "anthropic"],
    request: { askBeforeApply: true },
    files: { "src/a/café.ts": "export const drink = 1;\n", "src/b/x.ts": "export const x = 1;\n" },
    planned: task("T1", { description: "Tidy `src/a/`, and add src/multiply.js." }),
    roles: [
      aRole("design", { changes_files: false, required_sections: ["Design"], vendor: "anthropic" }),
      aRole("build", { depends_on: ["design"], instances: 2, shard: "files", enforce_paths: true }),
      aRole("look", { depends_on: ["build"], changes_files: false }),
      aRole("revise", { depends_on: ["look"], only_if_critical: "look" }),
    ],
    instances: {
      design: ({ nth }) => [ends(nth === 0 ? "No heading." : "## Design\nUse an arrow function.")],
      "build 1": ({ prompt }) =>
        prompt.includes("Your last try was not taken")
          ? [write(accented), ends("Tidied.")]
          : [after(together.opened, shell("git mv src/b/x.ts src/a/x.ts")), write(accented), ends("Moved.")],
      "build 2": () => [after(together.opened, write(MULTIPLY)), ends("Wrote multiply.")],
      look: () => [shell("cat src/multiply.js | tr a-z A-Z"), ends("Fine.")],
    },
  });
  const replaced = { source: JSON.stringify({ name: "own", roles: [aRole("other")] }) };
  await run.api("PUT", `/projects/${run.project.id}/pipelines/own`, replaced);

  await run.waitFor(() => run.launches("build 1").length > 0 && run.launches("build 2").length > 0);
  await worker.replace();
  together.open();
  const checkpoint = await run.checkpoint("approval");
  const proposed = await run.api("GET", `/runs/${run.id}/changes?checkpoint=${checkpoint.id}`);
  expect(proposed.files.map(({ path }) => path)).toEqual(["src/a/café.ts", "src/multiply.js"]);
  await run.answer(checkpoint);
  const { headCommit, tasks } = await run.verified();

  const [board] = await run.boards();
  expect(tasks[0].attempts).toBe(1);
  expect(board.roles.map(({ status }) => status)).toEqual(["done", "done", "done", "skipped"]);
  expect(warningsOf(board)).toEqual([
    "build 1: Its diff was refused, because it changes src/b/x.ts outside its allowed paths.",
  ]);
  expect(await listFiles(run.repository, headCommit)).toContain("src/b/x.ts");
  expect(await run.read(headCommit, "src/a/café.ts")).toBe(accented["src/a/café.ts"]);
  expect(run.launches("design").map(({ vendor }) => vendor)).toEqual(["anthropic", "anthropic"]);
  expect(run.launches("build 1")[0].prompt).toMatch(/Use an arrow function.*export const drink = 1/s);
  expect(run.launches("look")[0].transcript).toContain("EXPORT CONST MULTIPLY");

  const detail = await run.detail(cardOf(board, "build 2").tries[0]);
  expect(detail).toMatchObject({ output: "Wrote multiply.", changes: { files: [{ path: "src/multiply.js" }] } });
  expect(detail.prompts[0]).toContain("Do the part of build.");
  const address = `${config().url}/api/v1/runs/${run.id}/boards/${board.attemptId}/download`;
  const download = await handle(new Request(address, { headers: { authorization: `Bearer ${run.person.token}` } }));
  const bytes = Buffer.from(await download.arrayBuffer());
  const saved = (path) => String(execFileSync("tar", ["-xzO", `own-T1-attempt-1/${path}`], { input: bytes }));
  expect(saved("summary.md")).toContain("**build 1** made changes to 1 file (2 tries)");
  expect(saved("build/1/try-1/changes.diff")).toContain("rename from src/b/x.ts");
  expect([saved("build/2/try-1/prompt.md"), saved("build/2/try-1/output.md")]).toEqual([
    detail.prompts[0],
    detail.output,
  ]);
});

test("diffs held to the end reach later roles only as text, merge three ways, and a conflict is made again", async () => {
  const run = await aPipelineRun({
    apply: "end",
    files: { "GUIDE.md": GUIDE },
    request: TWO_SECTIONS,
    roles: [
      aRole("write", { instances: 2, shard: "headings", overlaps: "warn" }),
      aRole("polish", { depends_on: ["write"], instances: 2, overlaps: "allow" }),
    ],
    instances: {
      "write 1": () => [write({ ...MULTIPLY, "GUIDE.md": GUIDE.replace("Top", "New top") }), ends("Code.")],
      "write 2": () => [write({ "GUIDE.md": GUIDE.replace("Bottom", "New bottom") }), ends("Guide.")],
      "polish 1": () => [shell("echo files: $(ls src) end; echo first > NOTES.md"), ends("Noted.")],
      "polish 2": ({ nth }) => [shell(`echo second >> NOTES.md${nth === 0 ? "; touch lost.txt" : ""}`), ends("Noted.")],
    },
  });

  const { headCommit } = await run.verified();

  expect(run.launches("write 2")[0].prompt).toContain("<shard>\n## Guide\n\nExplain it to people.\n</shard>");
  expect(run.launches("polish 1")[0].prompt).toContain("+export const multiply");
  expect(run.launches("polish 1")[0].transcript).toContain("files: add.js end");
  expect(warningsOf((await run.boards())[0])).toEqual([
    "write 1 and write 2 both changed GUIDE.md.",
    "polish 2: Its diff conflicts with other work in NOTES.md, so none of it was applied.",
  ]);
  expect(await run.read(headCommit, "GUIDE.md")).toBe("New top\n\none\ntwo\nthree\n\nNew bottom\n");
  expect(await run.read(headCommit, "NOTES.md")).toBe("first\nsecond\n");
  expect(await listFiles(run.repository, headCommit)).not.toContain("lost.txt");
});

test("a secret stays unread, a forbidden overlap fails the attempt, and the next pipeline is told why", async () => {
  const token = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");
  const tries = [{ "token.txt": `${token}\n` }, MULTIPLY, { "GUIDE.md": GUIDE }];
  const run = await aPipelineRun({
    request: TWO_SECTIONS,
    roles: [aRole("write", { instances: 2, shard: "headings", overlaps: "forbid" })],
    instances: {
      "write 1": () => [write(MULTIPLY), ends("Code.")],
      "write 2": ({ nth }) => [write(tries[nth]), ends("Guide.")],
    },
  });

  await run.verified();

  const [failed, merged] = await run.boards();
  const [leaky] = cardOf(failed, "write 2").tries;
  expect([failed.status, merged.status]).toEqual(["failed", "merged"]);
  expect([leaky.setback, (await run.detail(leaky)).changes]).toEqual([expect.stringContaining("token.txt"), null]);
  expect(run.launches("write 1")[1].prompt).toContain(
    "write 1 also changed src/multiply.js, and overlaps are forbidden",
  );
});

test("a role is stopped at its timeout", async () => {
  const waiting = () => [after(aLatch().opened, ends("Too late."))];
  const run = await aPipelineRun({
    roles: [aRole("slow", { timeout_minutes: 0.02, retries: 0 })],
    instances: { slow: waiting },
    model: { lead: waiting },
  });

  const { tasks } = await run.until((view) => view.tasks[0]?.history[0]?.failure);

  expect(tasks[0].history[0].failure.summary).toMatch(/^The pipeline failed at slow: .*(time|minute|second)/);
});
