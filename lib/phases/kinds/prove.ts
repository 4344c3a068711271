import type { Check } from "@/lib/checks/run-check";
import { baselineStandingOf, type Judgement, standingOf } from "@/lib/core/checks/standing";
import { criteriaNamed } from "@/lib/core/lookup";
import type { CheckResult } from "@/lib/core/phase";
import { giveWay } from "../agents/head-start";
import { withOwnFaults } from "../checks/check-commit";
import { checkList } from "../checks/check-list";
import { runRoundReusing } from "../checks/reuse";
import { runRound } from "../checks/round";
import { checkWithParts } from "../parts/check-with-parts";
import { projectChecksAt, reportDroppedChecks } from "../project-checks";
import { finished, type PhaseRunner, type Work } from "../work";

export const runBaseline: PhaseRunner<"baseline"> = async (work) => {
  const commit = work.state.run.baseCommit;
  const { projectChecks, criteria } = work.phase.spec;
  if (projectChecks) await reportDroppedChecks(work, commit);
  const checks = projectChecks
    ? checkList(await projectChecksAt(work, commit))
    : await criteriaAlone(work, commit, criteria);
  // Triage starts at the same moment, and then mostly waits for its model.
  if (projectChecks && checks.length > 0) await giveWay(work.lease.orgId);
  const results = await runRound(work, { commit, checks, judge: standingOnBase, retries: false });
  return finished({ checks: withOwnFaults(work, [...results.values()], "base") });
};

/** What a criterion lacks on the base is for the work to supply, or for its author to mend: never for an admin. */
function standingOnBase(result: CheckResult): Judgement {
  if (!result.criterionId) return baselineStandingOf(result);
  const { standing, note } = standingOf(result, null);
  return { standing: standing === "cannot_run" ? "blocks" : standing, note };
}

export const recheck: PhaseRunner<"recheck"> = async (work) => {
  const { commit, criteria } = work.phase.spec;
  const checks = await criteriaAlone(work, commit, criteria);
  const judge = (result: CheckResult) => standingOf(result, null);
  const results = await runRoundReusing(work, { commit, checks, judge, retries: true });
  return finished({ checks: withOwnFaults(work, [...results.values()], "candidate") });
};

export const verify: PhaseRunner<"verify"> = async (work) => {
  const { commit, criteria } = work.phase.spec;
  return finished({ checks: await checkWithParts(work, commit, work.state.run.baseCommit, criteria) });
};

/** After whatever they need installed. */
async function criteriaAlone(work: Work, commit: string, ids: string[]): Promise<Check[]> {
  const installs = (await projectChecksAt(work, commit)).filter(({ kind }) => kind === "install");
  return ids.length > 0 ? checkList(installs, criteriaNamed(work.state, ids)) : [];
}
