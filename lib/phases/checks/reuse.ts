import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import type { Check } from "@/lib/checks/run-check";
import type { CheckResult } from "@/lib/core/phase";
import { shortCommit } from "@/lib/core/text";
import { cacheOf, entryName, readEntry, writeEntry } from "@/lib/environments/cache-folder";
import { treeOf } from "@/lib/git/commits";
import { environmentAt, type Work } from "../work";
import { withPrerequisites } from "./check-list";
import { type Results, type Round, runRound } from "./round";

/** Like `runRound`, but a check that has passed in this run on the very same things is not run again. */
export async function runRoundReusing(work: Work, round: Round): Promise<Results> {
  const { lease, criteriaFiles, project } = work;
  const { commit, checks } = round;
  const cache = cacheOf(lease.orgId, project.id);
  const environment = [(await environmentAt(work, commit)).key, project.environment, project.variables];
  const circumstances = [lease.runId, await treeOf(work.repository, commit), criteriaFiles, environment];
  const nameOf = (check: Check) => entryName("pass", [circumstances, check, withPrerequisites([check], checks)]);

  const passes: Results = new Map();
  // An audit's answer comes from a service, and changes while the tree does not.
  for (const check of checks.filter(({ kind }) => kind !== "audit")) {
    const entry = await readEntry(cache, nameOf(check));
    if (entry) passes.set(check, reusedFor(commit, (await json(entry)) as CheckResult));
  }

  const open = checks.filter((check) => !passes.has(check));
  const fresh = await runRound(work, { ...round, checks: withPrerequisites(open, checks) });
  for (const [check, result] of fresh) {
    if (result.verdict === "pass" && !result.flaky)
      await writeEntry(cache, nameOf(check), Readable.from([Buffer.from(JSON.stringify(result))]));
  }
  return new Map(
    checks.flatMap((check) => {
      const result = fresh.get(check) ?? passes.get(check);
      return result ? [[check, result] as const] : [];
    }),
  );
}

function reusedFor(commit: string, pass: CheckResult): CheckResult {
  const note = `Not run again: it passed on ${shortCommit(pass.commit)}, with the same tree, command, criteria files, environment and variables.`;
  return { ...pass, commit, note };
}
