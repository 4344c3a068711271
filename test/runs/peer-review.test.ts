import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { after, answer, shell } from "@/lib/scripted-model/steps";
import { aLatch, aRun, done, suggestion, withWorker } from "./harness";
import { ALL_VENDORS, crewModel, crewOf, launchesOf, peerReview, signal, timelineOf } from "./harness/crew";

withWorker();

const never = after(aLatch().opened, done());
const tick = shell("setsid sh -c 'while echo >> /tmp/ticks; do sleep 0.1; done' </dev/null >/dev/null 2>&1 &");

/** How far the background process of each open session has got. */
function ticks() {
  const sessions = join(config().dataDir, "sessions");
  const files = readdirSync(sessions).map((name) => join(sessions, name, "tmp/ticks"));
  return files.filter(existsSync).flatMap((file) => statSync(file, { throwIfNoEntry: false })?.size ?? []);
}

test(
  "frozen agents make no progress, and each of the four decisions does what it says",
  { timeout: 900_000 },
  async () => {
    const rounds = [
      { decision: "continue", launches: 3, say: () => peerReview("approved") },
      {
        decision: "warn",
        launches: 3,
        say: (vendor) =>
          vendor === "google" ? peerReview("concerns", ["tests", "Test zero too."]) : peerReview("approved"),
      },
      {
        decision: "pause",
        launches: 4,
        say: (vendor) => peerReview("concerns", ["design", `${vendor} wants an example.`]),
      },
      {
        decision: "stop",
        launches: 7,
        say: (vendor) =>
          vendor === "openai" ? peerReview("blocker", ["implementation", "BigInt or not?"]) : peerReview("approved"),
      },
    ].map((round) => ({ ...round, begin: aLatch(), verdict: aLatch() }));
    const inRound = (index, name) => after(rounds[index].begin.opened, signal(name));

    const run = await aRun({
      vendors: ALL_VENDORS,
      request: { workflow: "crew" },
      model: crewModel({
        crew: crewOf({
          design: [
            [tick, inRound(0, "step_done"), inRound(2, "step_done"), never],
            [tick, never],
          ],
          implementation: [
            [tick, never],
            [tick, inRound(3, "blocker"), never],
          ],
          tests: [
            [tick, inRound(1, "request_review"), never],
            [tick, never],
            [tick, never],
          ],
        }),
        peer_reviewer({ nth, vendor }) {
          const round = rounds[Math.floor(nth / 2)];
          return round ? [shell("sleep 1"), after(round.verdict.opened, round.say(vendor))] : [peerReview("approved")];
        },
        lead: ({ prompt }) => [answer({ ...suggestion(prompt), retry_context: "One example is enough." })],
      }),
    });
    const agents = () => run.model.sessions("crew");
    const turns = () => agents().map((session) => session.turns);

    for (const [index, { decision, launches, begin, verdict }] of rounds.entries()) {
      const reviewers = () => run.model.sessions("peer_reviewer").slice(index * 2);
      await run.waitFor(() => turns().filter((count) => count >= 2).length === launches && ticks().length === 3);
      const running = ticks();
      await run.waitFor(() => ticks().every((size, agent) => size > running[agent]));

      begin.open();
      await run.waitFor(() => reviewers().length > 0);
      const frozen = [ticks(), turns()];
      await run.waitFor(() => reviewers().filter((session) => session.turns >= 2).length === 2);
      expect([ticks(), turns()]).toEqual(frozen);

      verdict.open();
      await run.waitFor(async () => (await timelineOf(run)).cycles[index].decision === decision);
    }

    const stop = await run.checkpoint("stuck");
    expect(stop.context).toContain("BigInt or not?");
    await run.waitFor(() => ticks().length === 0);
    await run.answer(stop, { decision: "approve", text: "Plain numbers." });
    expect((await run.verified()).tasks[0].attempts).toBe(1);

    const told = (part) => launchesOf(run.model, part).map(({ prompt }) => prompt);
    expect(told("tests")[1]).toContain("Gemini CLI (concerns): Test zero too.");
    expect(told("design")[1]).toMatch(/openai wants an example\.[^]*The lead: One example is enough\./);
    expect(told("implementation")[2]).toMatch(/BigInt or not\?[^]*Plain numbers\./);
    expect(told("design").join()).not.toContain("Test zero too.");
  },
);
