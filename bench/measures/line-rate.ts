import type { Measure } from "../measure";
import { atOnce, now, printing, untilLine, watchLines } from "../support/lines";
import { rounded } from "../support/statistics";
import { withTeam } from "../support/team";

const LINES = 500_000;

export const lineRate: Measure = {
  name: "line-rate",
  title: "Lines a second from one session, none lost live",
  method:
    `A check prints ${LINES} numbered lines of about 12 characters as fast as it can, one write each. Timed from its ` +
    `first line until a watcher, who was connected before, has had every one in order.`,
  unit: "lines/s",
  target: { atLeast: 20_000 },
  peer: "100",
  take: async (product) =>
    withTeam(await product(), printing(atOnce(LINES)), async (team) => {
      let firstAt = NaN;
      const { id } = await team.startRun();
      const watcher = await watchLines(team, id, (printedAt) => (firstAt = printedAt));
      await untilLine(LINES, watcher).finally(watcher.close);
      const seconds = (now() - firstAt) / 1e6;
      return { value: LINES / seconds, detail: `They took ${rounded(seconds)} s.`, spoiled: !watcher.intact };
    }),
};
