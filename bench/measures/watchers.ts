import type { Measure } from "../measure";
import { type LineWatcher, now, onCue, printing, untilLine, watchLines } from "../support/lines";
import { median, percentile, rounded, sample, spreadOf } from "../support/statistics";
import { type Team, withTeam } from "../support/team";

const RUNS = 20;
const WATCHERS = 1000;
const PER_SECOND = 5;
const WARM_UP = 15;
/** Long enough for every stream to have its access checked again. */
const SECONDS = 16;

export const watchers: Measure = {
  name: "watchers",
  title: "1,000 watchers on 20 runs of 5 lines/s each, p99",
  method:
    `Each run's check prints the time in its sandbox, and each watcher has a connection of its own. Once all are ` +
    `connected the runs begin, evenly apart, and after ${WARM_UP} lines each, ${SECONDS} s of lines are timed at every ` +
    `watcher. The watchers run on the same cores, ` +
    `and use one token, so those of a run share each check of their access.`,
  unit: "ms",
  target: { atMost: 250 },
  async take(product) {
    const { program, begin } = onCue(PER_SECOND);
    return withTeam(await product(), printing(program), async (team) => {
      const opened: LineWatcher[] = [];
      try {
        const delays = await timeLines(team, opened, begin);
        return {
          value: percentile(delays, 0.99),
          detail: `${spreadOf(delays, "ms")}; the median was ${rounded(median(delays))} ms.`,
          spoiled: opened.some(({ intact }) => !intact),
        };
      } finally {
        for (const watcher of opened) watcher.close();
      }
    });
  },
};

async function timeLines(team: Team, opened: LineWatcher[], begin: () => Promise<void>): Promise<number[]> {
  const delays: number[] = [];
  let from = Infinity;

  async function watch(runId: string, place?: LineWatcher): Promise<LineWatcher> {
    const timed = (printedAt: number) => printedAt >= from && delays.push((now() - printedAt) / 1000);
    const watcher = await watchLines(team, runId, timed, place);
    opened.push(watcher);
    return watcher;
  }

  const runs = await sample(RUNS, async () => {
    const { id } = await team.startRun();
    return { id, first: await watch(id) };
  });
  await untilLine(1, ...opened);
  await sample(WATCHERS / RUNS - 1, () => Promise.all(runs.map(({ id, first }) => watch(id, first))));

  await begin();
  await untilLine(WARM_UP, ...opened);
  from = now();
  // By lines and not by the clock, so that a watcher or a run that is far behind does not escape the count.
  await untilLine(Math.max(...opened.map(({ line }) => line)) + SECONDS * PER_SECOND, ...opened);
  return delays;
}
