import { setTimeout as sleep } from "node:timers/promises";
import type { Measure } from "../measure";
import { AT_WORK } from "../support/project";
import { LOOK_EVERY_MS, watchingSessions } from "../support/session-watch";
import { median, rounded, sample, spreadOf } from "../support/statistics";
import { type Team, withTeam } from "../support/team";

const RUNS = 21;
/** For the cancelled sessions to be cleared away. */
const SETTLE_MS = 300;
const STEPS = ["the request", "the queue and the claim", "the checkout", "the sandbox"];

export const start: Measure = {
  name: "start",
  title: "Start a run → the agent's process is running (ours in its sandbox), median",
  method:
    `${RUNS} runs, one at a time. From just before the request is sent until Claude Code's own process is in /proc, ` +
    `which is read every ${LOOK_EVERY_MS} ms. The run's first checks wait for it. Each run is cancelled before the next.`,
  unit: "ms",
  target: { atMost: 200 },
  peer: "425 ms",
  async take(shared) {
    const product = await shared();
    const runs = await withTeam(product, { script: { triage: () => AT_WORK } }, (team) =>
      watchingSessions(product.pid, ({ sessions, agents, until }) =>
        sample(RUNS, async (index) => {
          const [askedAt, wallClock] = [performance.now(), Date.now()];
          const { id } = await team.startRun();
          await until(() => team.model.sessions("triage").length > index);
          await team.api.cancelRun(id);
          await until(() => sessions.every(({ endedAt }) => endedAt !== null));
          const total = (agents()[index]?.startedAt ?? NaN) - askedAt;
          const marks = [0, ...(await recordedTimes(team, id)).map((time) => time - wallClock), total];
          await sleep(SETTLE_MS);
          return { total, steps: STEPS.map((_, step) => (marks[step + 1] ?? NaN) - (marks[step] ?? NaN)) };
        }),
      ),
    );
    const times = runs.map(({ total }) => total);
    const steps = STEPS.map((name, step) => `${name} ${rounded(median(runs.map((run) => run.steps[step] ?? NaN)))} ms`);
    return { value: median(times), detail: `${spreadOf(times, "ms")}. Medians: ${steps.join(", ")}.` };
  },
};

/** When the first agent's phase was queued and claimed, and when its launch was recorded. */
async function recordedTimes({ api }: Team, runId: string): Promise<number[]> {
  const phase = (await api.getHistory(runId)).phases.find(({ kind }) => kind === "triage");
  const launch = phase && (await api.getPhase(runId, phase.id)).sessions[0];
  return [phase?.queuedAt, phase?.startedAt, launch?.startedAt].map((time) => Date.parse(time ?? ""));
}
