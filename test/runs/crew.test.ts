import { expect, test } from "vitest";
import { answer, refuse, say, shell, write } from "@/lib/scripted-model/steps";
import { aRun, done, PROJECT, withWorker } from "./harness";
import {
  ALL_VENDORS,
  crewModel,
  crewOf,
  expectEveryPart,
  finish,
  launchesOf,
  PART_FILES,
  peerReview,
  signal,
  timelineOf,
} from "./harness/crew";

withWorker();

const aCrewRun = (vendors, roles?) => aRun({ vendors, request: { workflow: "crew" }, model: crewModel(roles) });

test("three CLIs build one task, review each other, and an integrator resolves their conflict and nothing else", async () => {
  const add = `${PROJECT["src/add.js"]}// Beside multiply.\n`;
  const index = (name) => ({ "src/index.js": `export * from "./${name}.js";\n` });
  const resolved = index("add")["src/index.js"] + index("multiply")["src/index.js"];
  const run = await aCrewRun(ALL_VENDORS, {
    crew: crewOf({
      design: [
        [signal("progress", "Écrit: $HOME & `more` 🙂"), signal("finished"), write(index("add")), ...finish("design")],
      ],
      implementation: [[write({ ...index("multiply"), "src/add.js": add }), ...finish("implementation")]],
      tests: [
        [write(PART_FILES.tests), done()],
        [signal("complete"), done()],
      ],
    }),
    peer_reviewer: ({ vendor }) => [
      ...(vendor === "openai"
        ? [shell("git diff > /tmp/seen && grep -c Beside /tmp/seen | sed s/^/found-/; touch x 2>&1")]
        : []),
      peerReview("approved"),
    ],
    integrator: ({ nth }) => [
      write(nth === 0 ? { "src/add.js": PROJECT["src/add.js"] } : { "src/index.js": resolved }),
      answer({ summary: "Resolved." }),
    ],
  });
  const end = await run.verified();
  await expectEveryPart(run, end);
  expect(end.tasks[0]).toMatchObject({ attempts: 1, history: [{ workflow: "crew", lineUp: { name: "all" } }] });

  const { crew, cycles } = await timelineOf(run);
  expect(crew.members.map(({ vendor }) => vendor)).toEqual(["google", "anthropic", "openai"]);
  expect(crew.signals.filter(({ name }) => name === "complete")).toHaveLength(3);
  expect(crew.signals).toContainEqual(expect.objectContaining({ name: "progress", text: "Écrit: $HOME & `more` 🙂" }));
  expect(launchesOf(run.model, "design")[0].transcript).toContain("Usage: proofline-signal");
  expect(launchesOf(run.model, "tests")[1].prompt).toContain("You answered `done` without signalling it");
  expect(cycles).toMatchObject([{ decision: "continue", reviews: Array(3).fill({ ownWork: false }) }]);

  const codex = run.model.sessions("peer_reviewer").find(({ vendor }) => vendor === "openai");
  expect(codex.transcript).toMatch(/found-1[^]*Read-only file system/);
  expect(codex.prompt).toContain("It changes src/index.js, which `design` does not own");

  expect([await run.read(end.headCommit, "src/index.js"), await run.read(end.headCommit, "src/add.js")]).toEqual([
    resolved,
    add,
  ]);
  expect(run.model.sessions("integrator")[1].prompt).toContain("An earlier try left conflict markers");
  expect(run.model.sessions("reviewer")[0].prompt).toContain(
    "The integrator changed src/add.js, where nothing conflicted",
  );
});

test("without Codex, which is cut off midway, its assignment is handed on with its files", async () => {
  const run = await aCrewRun(ALL_VENDORS, {
    crew: crewOf({
      tests: [
        [
          write(PART_FILES.tests),
          signal("progress", "The first test is written."),
          refuse(429, { "retry-after": "86400" }),
        ],
        [signal("complete"), done()],
      ],
    }),
  });
  const end = await run.verified();
  await expectEveryPart(run, end);
  expect(end.tasks[0].history).toMatchObject([
    { lineUp: { name: "without_openai", why: expect.stringContaining("OpenAI") } },
  ]);
  expect(launchesOf(run.model, "tests")).toMatchObject([
    { vendor: "openai" },
    { vendor: "google", prompt: expect.stringContaining("The first test is written.") },
  ]);
});

test.each([
  ["without_anthropic", ["openai", "google"], ["google", "openai", "openai"], "Anthropic"],
  ["without_google", ["anthropic", "openai"], ["anthropic", "anthropic", "openai"], "Google"],
])("the line-up %s does all three assignments, and says why", async (name, vendors, takers, missing) => {
  const run = await aCrewRun(vendors);
  const end = await run.verified();
  await expectEveryPart(run, end);
  expect(end.tasks[0].history).toMatchObject([{ lineUp: { name, why: expect.stringContaining(missing) } }]);
  expect(Object.keys(PART_FILES).map((part) => launchesOf(run.model, part)[0].vendor)).toEqual(takers);
});

test("one vendor does everything, and neither an unreadable review nor one whose commands all failed approves", async () => {
  const failing = [shell("exit 3"), peerReview("approved")];
  // An unusable answer is asked for three times, and an approval without a working tool four.
  const launches = [...Array(3).fill([say("Looks fine to me.")]), ...Array(4).fill(failing)];
  const run = await aCrewRun(["openai"], { peer_reviewer: ({ nth }) => launches[nth] ?? [peerReview("approved")] });
  await expectEveryPart(run, await run.verified());

  const { crew, cycles } = await timelineOf(run);
  expect(crew.lineUp.name).toBe("one_vendor");
  expect(cycles.map(({ decision }) => decision)).toEqual(["unread", "unread", "continue"]);
});
