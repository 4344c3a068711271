import type { Measure } from "../measure";
import { buildingInTasks } from "../support/project";
import { gapsBetween, watchingSessions } from "../support/session-watch";
import { median, rounded, spreadOf } from "../support/statistics";
import { withTeam } from "../support/team";

const TASKS = 5;

export const handover: Measure = {
  name: "handover",
  title: "One session exits → the next is running, median",
  method:
    `A whole run of ${TASKS} tasks in a chain. Each gap in /proc between the end of one session's process, agent or ` +
    "check, and the start of the next. Capturing the work, the decision, a merge and the next checkout lie in the gaps. " +
    "Gaps between two checks are left out, since most of those share a session.",
  unit: "ms",
  target: { atMost: 300 },
  peer: "693 ms",
  async take(shared) {
    const product = await shared();
    const sessions = await withTeam(product, { script: buildingInTasks(TASKS) }, ({ startRun, until }) =>
      watchingSessions(product.pid, async (watch) => {
        await until((await startRun()).id, ({ status }) => status === "verified");
        return watch.sessions;
      }),
    );
    const gaps = gapsBetween(sessions).filter(({ kinds }) => kinds !== "check → check");
    const byKind = [...new Set(gaps.map(({ kinds }) => kinds))].map((kinds) => {
      const times = gaps.filter((gap) => gap.kinds === kinds).map(({ ms }) => ms);
      return `${kinds} ${rounded(median(times))} ms (${times.length})`;
    });
    const times = gaps.map(({ ms }) => ms);
    return { value: median(times), detail: `${spreadOf(times, "ms")}. Medians: ${byKind.join(", ")}.` };
  },
};
