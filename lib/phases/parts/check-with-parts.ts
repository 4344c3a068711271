import { standingOf } from "@/lib/core/checks/standing";
import { partOfId } from "@/lib/core/parts/part-ids";
import type { CheckResult } from "@/lib/core/phase";
import type { Criterion } from "@/lib/core/state";
import { type PartChecks, readPartChecks } from "@/lib/engine/parts/part-checks";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { checkCommit } from "../checks/check-commit";
import { checkList, withPrerequisites } from "../checks/check-list";
import { runRound } from "../checks/round";
import { projectChecksAt } from "../project-checks";
import type { Work } from "../work";

/** Like `checkCommit`, but `criteria` may also name those of parts. Each part's run in a session with its own /checks. */
export async function checkWithParts(
  work: Work,
  commit: string,
  mergedOnto: string,
  criteria: string[],
): Promise<CheckResult[]> {
  const { id, parent } = work.state.run;
  const ofParts = criteria.filter((one) => partOfId(one) !== null);
  const own = criteria.filter((one) => partOfId(one) === null);
  const results = await checkCommit(work, commit, mergedOnto, own);
  if (ofParts.length === 0) return results;

  const parts = await inOrganisation(work.lease.orgId, (tx) => readPartChecks(tx, parent?.runId ?? id, ofParts));
  for (const part of parts) results.push(...(await checkPart(work, commit, mergedOnto, part)));
  return results;
}

async function checkPart(work: Work, commit: string, mergedOnto: string, part: PartChecks): Promise<CheckResult[]> {
  await work.emit({ type: "notice", text: `The criteria of part ${part.part} run now, with that part's own /checks.` });
  const all = checkList(await projectChecksAt(work, commit, mergedOnto), part.criteria);
  const checks = withPrerequisites(
    all.filter(({ criterionId }) => criterionId),
    all,
  );
  const criterionOf = ({ criterionId }: CheckResult) => part.criteria.find(({ id }) => id === criterionId);
  // What has passed before is not let off for being unclear now.
  const judge = (result: CheckResult) =>
    standingOf(result, criterionOf(result)?.ratcheted ? { ...result, verdict: "pass", report: null } : null);

  const results = await runRound({ ...work, criteriaFiles: part.files }, { commit, checks, judge, retries: true });
  return [...results.values()].flatMap((result) => {
    const criterion = criterionOf(result);
    if (criterion) return result.verdict === "pass" ? result : explained(result, criterion, part);
    // The project's checks have their results already. Only a failed install is news: it kept the criteria from running.
    return result.kind === "install" && result.verdict !== "pass" ? result : [];
  });
}

/** The agents that must mend it know neither the criterion nor its files. */
function explained(result: CheckResult, { text, target }: Criterion, { part }: PartChecks): CheckResult {
  const bound = target ? ` Its number must be ${target.op} ${target.value} ${target.unit}.` : "";
  const demand = `Part ${part} delivered this, and it must keep holding: ${text}${bound} It is no criterion of this run: a task cannot name it, and its files are not under /checks here. Only if this run was asked for the very behaviour that breaks it can it be retired, with people's approval.`;
  return { ...result, note: [demand, result.note].filter(Boolean).join("\n") };
}
