import type { ReportedCriterion } from "@/lib/contracts/report";
import type { Criterion } from "../state";
import { mentions, shortCommit } from "../text";
import type { ReportFacts } from "./facts";

export function reportCriterion({ run, evidence }: ReportFacts, criterion: Criterion): ReportedCriterion {
  const { id, kind, text, decidedBy, command, target, assessment } = criterion;
  // An id may have belonged to another check before an edit.
  const own = evidence.filter((item) => item.criterionId === id && item.command === command);
  const standing = standingAt(run.headCommit, criterion);
  return {
    ...{ id, kind, text, decidedBy, command, target, assessment, ...standing },
    confirmedBy: standing.outcome === "confirmed" ? criterion.confirmedBy : null,
    // A part's base is not its parent's.
    before:
      own.findLast(({ commit, during }) => (run.manifest ? during === "baseline" : commit === run.baseCommit)) ?? null,
    after: own.findLast(({ commit }) => commit === run.headCommit) ?? null,
    amended: run.amendments.some(
      ({ criteria, files }) => criteria.includes(id) || files.some((path) => mentions(command ?? "", path)),
    ),
  };
}

function standingAt(head: string, criterion: Criterion): Pick<ReportedCriterion, "outcome" | "statement"> {
  const { decidedBy, before, confirmedBy } = criterion;
  const verdict = criterion.commit === head ? criterion.verdict : "pending";
  const at = `at ${shortCommit(head)}`;

  if (verdict === "fail") return { outcome: "failed", statement: `Its check fails ${at}.` };
  if (verdict === "inconclusive") return { outcome: "unproven", statement: `Its check was inconclusive ${at}.` };
  if (verdict === "pending") {
    const lack = decidedBy === "person" ? "No person has confirmed it" : "Its check has not passed";
    return { outcome: "unproven", statement: `${lack} ${at}.` };
  }
  if (confirmedBy) {
    return { outcome: "confirmed", statement: `Confirmed by a person, ${confirmedBy}, ${at}. No check proves it.` };
  }
  if (decidedBy === "project_checks") {
    const statement = `The project's checks find nothing new ${at}. They do not show that the brief is met.`;
    return { outcome: "proven", statement };
  }
  if (before === "pass") {
    const statement = `A guard: its check passes ${at}, but it passed before the work too, so it proves nothing new.`;
    return { outcome: "guard", statement };
  }
  const earlier = before === "fail" ? "failed" : "had no clear result";
  return { outcome: "proven", statement: `Its check ${earlier} before the work, and passes ${at}.` };
}
