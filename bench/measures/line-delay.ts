import type { Measure } from "../measure";
import { now, printing, steadily, untilLine, watchLines } from "../support/lines";
import { median, percentile, rounded, spreadOf } from "../support/statistics";
import { withTeam } from "../support/team";

const PER_SECOND = 50;
const WARM_UP = 150;
const LINES = 750;

export const lineDelay: Measure = {
  name: "line-delay",
  title: "A line is printed → a watcher has it, stored first, p99 at 50 lines/s",
  method:
    `A check prints the time in its sandbox, and a watcher of the run's event stream subtracts it from its own. ` +
    `${LINES} lines, after ${WARM_UP} that are not counted. A stream holds only what has been read back from Postgres.`,
  unit: "ms",
  target: { atMost: 20 },
  peer: "30 ms",
  take: async (product) =>
    withTeam(await product(), printing(steadily(PER_SECOND)), async (team) => {
      const all: number[] = [];
      const { id } = await team.startRun();
      const watcher = await watchLines(team, id, (printedAt) => all.push((now() - printedAt) / 1000));
      await untilLine(WARM_UP + LINES, watcher).finally(watcher.close);
      const delays = all.slice(WARM_UP, WARM_UP + LINES);
      return {
        value: percentile(delays, 0.99),
        detail: `${spreadOf(delays, "ms")}; the median was ${rounded(median(delays))} ms.`,
        spoiled: !watcher.intact,
      };
    }),
};
