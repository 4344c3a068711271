import { auditStandingOf } from "@/lib/core/checks/standing";
import { shortCommit } from "@/lib/core/text";
import type { Work } from "../work";
import { type Earlier, runEarlier } from "./earlier-results";
import type { Results } from "./round";

/** Advisories are published all the time, so an audit that blocks is compared with what `earlier` gets told today. */
export async function compareAuditsAfresh(work: Work, earlier: Earlier, results: Results): Promise<void> {
  const blocking = [...results].flatMap(([check, { standing }]) =>
    check.kind === "audit" && standing === "blocks" ? check : [],
  );
  const why = `The audit now runs on ${shortCommit(earlier.commit)}, to see which of its findings the work brought in.`;
  for (const [check, now] of await runEarlier(work, earlier, blocking, why)) {
    const result = results.get(check);
    if (result) results.set(check, { ...result, ...auditStandingOf(result, now) });
  }
}
