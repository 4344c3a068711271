import { createServer } from "node:http";
import { expect, test } from "vitest";
import { GIVE_BACK } from "@/lib/core/by-hand/keep-with-people";
import { after, answer, shell, write } from "@/lib/scripted-model/steps";
import { listenOnLoopback } from "../loopback";
import { aLatch, aRun, done, withWorker } from "./harness";
import {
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

const worker = withWorker();

const SECRET = "made-up-payments-key";
const PARTS = Object.keys(PART_FILES);
const never = after(aLatch().opened, done());

test("a peer review outlasts its worker and a pause, and a crew that is taken over and given back loses no file", async () => {
  const allHaveWritten = aLatch();
  const launches = (part, ...steps) => [
    [write(PART_FILES[part]), ...steps, never],
    [signal("complete"), done()],
  ];
  const run = await aRun({
    vendors: ["openai"],
    request: { workflow: "crew" },
    model: crewModel({
      crew: crewOf({
        design: launches("design"),
        implementation: launches("implementation", after(allHaveWritten.opened, signal("step_done"))),
        tests: launches("tests"),
      }),
      peer_reviewer: ({ nth }) => [nth < 3 ? never : peerReview("approved")],
    }),
  });
  const reviewers = (count) => run.waitFor(() => run.model.sessions("peer_reviewer").length === count);
  await run.waitFor(() => run.model.sessions("crew").filter(({ turns }) => turns >= 2).length === 3);
  allHaveWritten.open();
  await reviewers(1);

  await worker.replace();
  await reviewers(2);
  await run.post("pause", { when: "now" });
  await run.post("resume");
  await reviewers(3);
  expect(run.model.sessions("crew")).toHaveLength(3);

  await run.post("tasks/T1/take-over");
  await run.answer(await run.checkpoint("decision"), { decision: "answer", option: GIVE_BACK });
  await expectEveryPart(run, await run.verified());
});

test("each agent has the project's service and secret, which shows nowhere, and a refused host spends no attempt", async () => {
  const host = await listenOnLoopback(createServer(), "127.0.0.2");
  const command = `node -e 'require("http").createServer((_, to) => to.end("in stock")).listen(8123)'`;

  const look = shell(
    'proofline-signal progress "$PAYMENTS_KEY is $(curl -s http://127.0.0.1:8123/) for $(cat .env.test)"',
  );
  const blocked = answer({ status: "blocked", blocker: "environment", summary: "The host is out of reach." });
  const run = await aRun({
    settings: { services: [{ name: "stock", command, port: 8123 }] },
    vendors: ["openai"],
    request: { workflow: "crew" },
    variables: [
      { name: "PAYMENTS_KEY", value: SECRET, sessions: ["agent"] },
      { type: "file", name: ".env.test", value: "MODE=test\n", secret: false, sessions: ["agent"] },
    ],
    model: crewModel({
      crew: crewOf({
        design: [[look, ...finish("design")]],
        implementation: [[look, ...finish("implementation")]],
        tests: [
          [look, write(PART_FILES.tests), shell(`curl -s http://${host}/`), blocked],
          [signal("complete"), done()],
        ],
      }),
    }),
  });
  const refused = await run.checkpoint("environment");
  expect(refused.question).toContain(host);
  await run.answer(refused, { decision: "answer", option: "Go on without it" });

  const end = await run.verified();
  await expectEveryPart(run, end);
  expect(end.tasks[0].attempts).toBe(1);
  expect(launchesOf(run.model, "tests")[1].prompt).toContain("will stay out of reach");

  const timeline = await timelineOf(run);
  expect(timeline.crew.signals.filter(({ name }) => name === "progress").map(({ text }) => text)).toEqual(
    PARTS.map(() => expect.stringContaining("is in stock for MODE=test")),
  );
  const { prompt } = run.model.sessions("peer_reviewer")[0];
  expect(JSON.stringify([timeline, await run.events(), prompt])).not.toContain(SECRET);
  expect(prompt).not.toContain("diff --git a/.env.test");
});
