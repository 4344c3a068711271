import { expect, test } from "vitest";
import { branchHead } from "@/lib/git/branches";
import { recentCommits } from "@/lib/git/commits";
import { answer, say, shell, write } from "@/lib/scripted-model/steps";
import {
  aRun,
  BROKEN_ADD,
  criteria,
  DIVIDE,
  DIVIDES,
  divideTask,
  done,
  MULTIPLIES,
  MULTIPLY,
  plan,
  PROJECT,
  pushToMain,
  review,
  task,
  withWorker,
} from "./harness";

withWorker();

const merged = (run) => run.until(({ delivery }) => delivery?.status !== "merging");

test("an empty project is built by one vendor and reviewed by another, merged, and the next run starts from there", async () => {
  const run = await aRun({
    files: null,
    vendors: ["openai", "google"],
    model: {
      executor: () => [
        write({ ...PROJECT, ...MULTIPLY }),
        shell("git checkout -q -b mine && git add src && git commit -qm Half"),
        done(),
      ],
      proposer: () => [
        answer({
          milestone_complete: true,
          commit_message: "Add",
          improvements: [],
          learnings: ["A multiply function needs no library."],
        }),
      ],
    },
  });
  const end = await run.verified();
  expect(["executor", "reviewer"].map((role) => run.model.sessions(role)[0].vendor)).toEqual(["openai", "google"]);
  expect(await branchHead(run.repository, end.branch)).toBe(end.headCommit);
  expect((await recentCommits(run.repository, end.headCommit, 5)).map(({ commit }) => commit)).toEqual([
    end.headCommit,
    end.baseCommit,
  ]);
  expect(await run.read(end.headCommit, "package.json")).toBe(PROJECT["package.json"]);
  expect(end.usage.usd).toBeGreaterThan(0);
  expect(run.model.sessions("lead")).toEqual([]);

  expect(await branchHead(run.repository, "main")).toBeNull();
  await run.post("merge");
  expect((await merged(run)).delivery).toMatchObject({ status: "merged", commit: end.headCommit });
  const next = await run.api("POST", `/projects/${run.project.id}/runs`, { brief: "Add divide." });
  await run.api("POST", `/runs/${next.id}/cancel`);
  expect(next.baseCommit).toBe(end.headCommit);

  const later = await aRun({ person: run.person, vendors: ["anthropic"] });
  await later.reaches("planner");
  expect(later.model.sessions("planner")[0].prompt).toContain("A multiply function needs no library.");
});

test("what a check printed and what a reviewer found reach the next attempt, and a moved branch is checked before the merge", async () => {
  const finding = "multiply has no comment, not even one 🚀 line.";
  const attempts = [
    { ...MULTIPLY, ...BROKEN_ADD },
    PROJECT,
    { "src/multiply.js": `// Multiplies.\n${MULTIPLY["src/multiply.js"]}` },
  ];
  const run = await aRun({
    files: {
      ...PROJECT,
      "AGENTS.md": { mode: "120000", content: "docs/agents.md" },
      "docs/agents.md": "Every function gets a comment.\n",
    },
    model: {
      executor: ({ nth }) => [write(attempts[nth]), done()],
      reviewer: ({ nth }) => [[review(5), say("Approved. Ship it."), review(2, finding), review(4)][nth]],
    },
  });
  const end = await run.verified();
  const [first, second, third] = run.model.sessions("executor");
  expect(first.prompt).toContain("Every function gets a comment.");
  expect(second.prompt).toContain("adds two and three");
  expect(third.prompt).toContain(finding);
  expect([second.model === first.model, third.model === first.model, end.tasks[0].attempts]).toEqual([true, false, 3]);
  expect(run.model.sessions("reviewer")[3].prompt).toMatch(
    /<earlier-findings>[^]*not even one[^]*<changes-since>[^]*\+\/\/ Multiplies/,
  );

  await pushToMain(run.repository, BROKEN_ADD);
  await run.post("merge");
  expect((await merged(run)).delivery).toMatchObject({
    status: "refused",
    detail: expect.stringContaining("do not pass"),
  });
  const mended = await pushToMain(run.repository, { ...PROJECT, "NOTES.md": "By hand.\n" });
  await run.post("merge");
  const { commit } = (await merged(run)).delivery;
  expect([await branchHead(run.repository, "main"), await run.read(commit, "NOTES.md")]).toEqual([
    commit,
    "By hand.\n",
  ]);
  expect([end.headCommit, mended]).not.toContain(commit);
  expect(await run.evidence()).toContainEqual(expect.objectContaining({ criterionId: "C1", commit, verdict: "pass" }));
});

test("two tasks run at once, and the one that conflicts goes back to its executor with the markers", async () => {
  const both = 'export * from "./divide.js";\nexport * from "./multiply.js";\n';
  const run = await aRun({
    model: {
      criteria: () => [criteria(MULTIPLIES, DIVIDES)],
      planner: () => [plan(task("T1"), divideTask())],
      executor({ task: id, nth }) {
        // Its first answer leaves the markers where they are.
        if (nth === 1) return [done()];
        if (nth > 1)
          return [
            shell("grep -c '^<<<<<<<' src/index.js | sed 's/^/markers: /'"),
            write({ "src/index.js": both }),
            done(),
          ];
        const [name, files] = id === "T1" ? ["multiply", MULTIPLY] : ["divide", DIVIDE];
        return [write({ ...files, "src/index.js": `export * from "./${name}.js";\n` }), done()];
      },
    },
  });
  const end = await run.verified();
  expect(
    run.model
      .sessions("executor")
      .filter(({ nth }) => nth > 1)
      .map(({ transcript }) => transcript.includes("markers: 1")),
  ).toEqual([true]);
  expect(await run.read(end.headCommit, "src/index.js")).toBe(both);
  expect([end.tasks.map(({ attempts }) => attempts), run.model.sessions("reviewer").length]).toEqual([[1, 1], 4]);
});
