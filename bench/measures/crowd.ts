import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Measure } from "../measure";
import { AT_WORK } from "../support/project";
import { watchingSessions } from "../support/session-watch";
import { median, rounded, sample } from "../support/statistics";
import { withTeam } from "../support/team";

const RUNS = 20;
const ROUNDS = 3;
/** For the cancelled sessions to be cleared away. */
const SETTLE_MS = 2000;

export const crowd: Measure = {
  name: "crowd",
  title: "20 runs started at once → agents running, median",
  method:
    `${RUNS} requests are sent together, and each agent is timed from then until its process is in /proc. The agents ` +
    `are the real Claude Code, and each run starts its first checks too; all compete for the cores. The median of ${ROUNDS} such rounds.`,
  unit: "s",
  target: { atMost: 2 },
  peer: "4.3 s",
  async take(shared) {
    const product = await shared();
    const rounds = await withTeam(product, { script: { triage: () => AT_WORK } }, ({ api, startRun }) =>
      sample(ROUNDS, () =>
        watchingSessions(product.pid, async ({ sessions, agents, until }) => {
          const [askedAt, idleBefore] = [performance.now(), idleMilliseconds()];
          const runs = await Promise.all(Array.from({ length: RUNS }, () => startRun()));
          await until(() => agents().length >= RUNS);
          const idle = (idleMilliseconds() - idleBefore) / (performance.now() - askedAt);
          await Promise.all(runs.map(({ id }) => api.cancelRun(id)));
          await until(() => sessions.every(({ endedAt }) => endedAt !== null));
          await sleep(SETTLE_MS);
          return { idle, times: agents().map(({ startedAt }) => (startedAt - askedAt) / 1000) };
        }),
      ),
    );
    const medians = rounds.map(({ times }) => median(times));
    const last = rounded(Math.max(...rounds.flatMap(({ times }) => times)));
    const busy = Math.round(100 * (1 - median(rounds.map(({ idle }) => idle))));
    return {
      value: median(medians),
      detail:
        `The rounds' medians were ${medians.map(rounded).join(", ")} s, and the slowest agent took ${last} s. ` +
        `The cores were busy for ${busy}% of that time.`,
    };
  },
};

/** Of the average core, since the machine started. */
function idleMilliseconds(): number {
  const cores = cpus();
  return cores.reduce((sum, { times }) => sum + times.idle, 0) / cores.length;
}
