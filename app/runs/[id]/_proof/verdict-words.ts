import type { EvidenceView } from "@/lib/contracts/run-records";
import type { CriterionView, TaskView } from "@/lib/contracts/runs";
import type { Standing } from "@/lib/contracts/words";
import { listed, shortCommit } from "@/lib/core/text";
import { capitalised } from "../_run/words";

export interface VerdictWords {
  headline: string;
  detail: string;
}

const HEADLINES = { pass: "Proven", fail: "Failed", inconclusive: "Inconclusive", pending: "Pending" };
const BEFORE = { pass: "Passed before", fail: "Failed before", inconclusive: "Inconclusive before" };

export const STANDING_NAMES: Record<Standing, string> = {
  passes: "Passing",
  blocks: "Failed",
  inherited: "Inherited failures",
  not_proven: "Not proven",
  cannot_run: "Cannot run",
  fails_on_head: "Fails without the change too",
};

/** `tasks` are those that may still serve the criterion; `value` is a metric's latest number. */
export function criterionWords(criterion: CriterionView, tasks: TaskView[], value: number | null): VerdictWords {
  if (criterion.decidedBy === "person" || criterion.confirmedBy) return confirmationWords(criterion);

  const serving = tasks.filter((task) => ["pending", "active"].includes(task.status));
  const awaited = serving.filter((task) => task.criteria.includes(criterion.id)).map((task) => task.id);
  const measured =
    value === null || criterion.verdict === "pending" ? "" : `: ${value} ${criterion.target?.unit ?? ""}`;
  const headline = `${HEADLINES[criterion.verdict]}${measured}`.trim();
  if (criterion.before !== "pass") return { headline, detail: story(criterion, awaited) };
  const detail = criterion.verdict === "pass" ? "Passed before: proves nothing new" : story(criterion, awaited);
  return { headline: `${headline} (a guard)`, detail };
}

export function projectCheckWords(latest: EvidenceView | undefined): VerdictWords {
  if (!latest) return { headline: HEADLINES.pending, detail: "Not checked on the branch yet" };
  const when = latest.during === "baseline" ? "Before any work" : `At ${shortCommit(latest.commit)}`;
  return {
    headline:
      (latest.standing === "blocks" ? HEADLINES[latest.verdict] : STANDING_NAMES[latest.standing]) +
      (latest.flaky ? " (flaky)" : ""),
    detail: latest.standing === "inherited" ? `${when}, and blocks nothing` : when,
  };
}

/** Red is only for what the run must answer for. */
export function markOf({ standing }: EvidenceView): CriterionView["verdict"] {
  if (standing === "passes") return "pass";
  return standing === "blocks" || standing === "fails_on_head" ? "fail" : "inconclusive";
}

function confirmationWords({ verdict, confirmedBy, commit }: CriterionView): VerdictWords {
  if (verdict !== "pass") return { headline: HEADLINES[verdict], detail: "Only a person can confirm this" };
  return { headline: "Confirmed by a person", detail: `${confirmedBy ?? "Confirmed"}${at(commit)}` };
}

function story({ verdict, before, commit }: CriterionView, awaited: string[]): string {
  const now = {
    pass: `passes${at(commit)}`,
    fail: `fails${at(commit)}`,
    inconclusive: `no clear result${at(commit)}`,
    pending: "",
  }[verdict];
  const waits = verdict !== "pass" && awaited.length > 0 ? `waits for ${listed(awaited)}` : "";
  const earlier = before && (verdict === "pass" || verdict === "pending" || before === "pass") ? BEFORE[before] : "";
  return capitalised([earlier, now, waits].filter(Boolean).join(", ")) || "Not checked yet";
}

function at(commit: string | null): string {
  return commit ? ` at ${shortCommit(commit)}` : "";
}
