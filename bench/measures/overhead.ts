import type { Measure } from "../measure";
import { type Replayed, secondsOfBareScript } from "../support/bare-script";
import { buildingInTasks, CHECK_COMMANDS, criterionFor } from "../support/project";
import { gapsBetween, type SeenSession, watchingSessions } from "../support/session-watch";
import { rounded } from "../support/statistics";
import { type Team, withTeam } from "../support/team";

const TASKS = 10;

export const overhead: Measure = {
  name: "overhead",
  title: "A ten-task run ÷ the same real CLI sessions and checks run back to back by a bare script, instant model",
  method:
    `A run of ${TASKS} tasks in a chain, from the request until it is verified. Then a bash script runs each Claude Code ` +
    "command line that was seen in /proc, with its prompt, and each check, in one checkout and straight against the " +
    "model. It makes no commit, reads no output and stores nothing.",
  unit: "×",
  target: { atMost: 1.25 },
  async take(shared) {
    const product = await shared();
    const script = buildingInTasks(TASKS);
    // The watch goes on during the bare script, so that both sides pay for it.
    return watchingSessions(product.pid, async ({ sessions: seen }) => {
      const { ours, sessions } = await withTeam(product, { script }, async (team) => {
        const askedAt = Date.now();
        const { id, endedAt } = await team.until((await team.startRun()).id, ({ status }) => status === "verified");
        return { ours: (Date.parse(endedAt ?? "") - askedAt) / 1000, sessions: await replayOf(team, id, seen) };
      });
      const bare = await secondsOfBareScript(sessions, script, criterionFor(TASKS));
      const between = gapsBetween(seen).reduce((sum, { ms }) => sum + ms, 0) / 1000;
      return {
        value: ours / bare,
        detail:
          `${sessions.length} sessions took ${rounded(ours)} s in the run, ${rounded(between)} s of it between them, ` +
          `and ${rounded(bare)} s bare.`,
      };
    });
  },
};

async function replayOf({ api }: Team, runId: string, seen: SeenSession[]): Promise<Replayed[]> {
  const launches = [];
  for (const { id, taskId: task } of (await api.getHistory(runId)).phases) {
    launches.push(...(await api.getPhase(runId, id)).sessions.map((launch) => ({ ...launch, task })));
  }
  const inOrder = launches.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
  const agents = seen.filter(({ kind }) => kind === "agent");
  if (agents.length !== inOrder.length) throw new Error(`${agents.length} of ${inOrder.length} agents were seen.`);

  return seen.map((session) => {
    const launch = inOrder[agents.indexOf(session)];
    const { argv } = session;
    return launch ? { ...launch, argv } : { check: CHECK_COMMANDS.find((command) => argv.includes(command)) ?? "" };
  });
}
