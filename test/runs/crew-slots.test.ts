import { expect, test, vi } from "vitest";
import { after } from "@/lib/scripted-model/steps";
import { aLatch, aRun, withWorker } from "./harness";
import { crewModel, finish, partOf, signal, timelineOf } from "./harness/crew";

vi.hoisted(() => {
  vi.stubEnv("PROOFLINE_ORGANISATION_SESSIONS", "1");
  vi.stubEnv("PROOFLINE_WORKER_SESSIONS", "2");
});
withWorker();

test("a crew takes one slot, and its review needs neither a slot nor room on a worker that frozen agents fill", async () => {
  const bothAtWork = aLatch();
  const run = await aRun({
    vendors: ["openai"],
    request: { workflow: "crew" },
    model: crewModel({
      crew(session) {
        if (session.nth === 1) bothAtWork.open();
        const review = session.nth < 2 ? [after(bothAtWork.opened, signal("step_done"))] : [];
        return [...review, ...finish(partOf(session))];
      },
    }),
  });
  await run.verified();

  const { cycles } = await timelineOf(run);
  expect([cycles[0].triggers[0].cause, cycles[0].decision]).toEqual(["step_done", "continue"]);
  expect(run.model.sessions("crew")).toHaveLength(3);
});
