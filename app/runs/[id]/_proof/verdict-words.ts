import type { CriterionView, TaskView } from "@/lib/contracts/runs";
import { listed, shortCommit } from "@/lib/core/text";
import { capitalised } from "../_run/words";

export type Standing = Pick<CriterionView, "verdict" | "before" | "commit">;

export interface VerdictWords {
  headline: string;
  detail: string;
}

const HEADLINES = { pass: "Proven", fail: "Failed", inconclusive: "Inconclusive", pending: "Pending" };
const BEFORE = { pass: "Passed before", fail: "Failed before", inconclusive: "Inconclusive before" };

/** `tasks` are those that may still serve the criterion; `value` is a metric's latest number. */
export function criterionWords(criterion: CriterionView, tasks: TaskView[], value: number | null): VerdictWords {
  if (criterion.command === null) return confirmationWords(criterion);

  const serving = tasks.filter((task) => ["pending", "active"].includes(task.status));
  const awaited = serving.filter((task) => task.criteria.includes(criterion.id)).map((task) => task.id);
  const measured =
    value === null || criterion.verdict === "pending" ? "" : `: ${value} ${criterion.target?.unit ?? ""}`;
  const headline = `${HEADLINES[criterion.verdict]}${measured}`.trim();
  const guard = criterion.before === "pass" ? " (a guard)" : "";
  return { headline: headline + guard, detail: story(criterion, awaited) };
}

export function projectCheckWords(standing: Standing): VerdictWords {
  const headline = standing.verdict === "pass" ? "Passing" : HEADLINES[standing.verdict];
  return { headline, detail: story(standing, []) };
}

function confirmationWords({ verdict, confirmedBy, commit }: CriterionView): VerdictWords {
  if (verdict !== "pass") return { headline: HEADLINES[verdict], detail: "Only a person can confirm this" };
  return { headline: "Confirmed by a person", detail: `${confirmedBy ?? "Confirmed"}${at(commit)}` };
}

function story({ verdict, before, commit }: Standing, awaited: string[]): string {
  const now = {
    pass: `${before === "pass" ? "and" : "passes"}${at(commit)}`,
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
