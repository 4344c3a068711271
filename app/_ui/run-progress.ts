import type { RunSummary } from "@/lib/contracts/runs";
import type { Stage } from "@/lib/contracts/words";
import { plural } from "./format";

const STAGE_WORDS: Record<Exclude<Stage, "build">, string> = {
  triage: "Reading the brief",
  interview: "Working out what is unclear",
  criteria: "Writing the criteria",
  plan: "Planning",
  verify: "Verifying the final commit",
  done: "Finishing",
};

const MOST_NAMED = 3;

function waitingFor(checkpoints: RunSummary["openCheckpoints"]): string {
  const names = [...new Set(checkpoints.flatMap(({ waitsFor }) => waitsFor))];
  if (names.length === 0) return "Nobody is left whose approval counts";
  const rest = names.length > MOST_NAMED ? [plural(names.length - MOST_NAMED, "other")] : [];
  return `Waits for ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format([...names.slice(0, MOST_NAMED), ...rest])}`;
}

/** What stands beside a run's status in a list. */
export function runProgress({ status, reason, stage, tasks, parts, delivery, openCheckpoints }: RunSummary): string {
  if (openCheckpoints.length > 0 && !openCheckpoints.some(({ yours }) => yours)) return waitingFor(openCheckpoints);
  if (delivery?.status === "merged") return `Merged into ${delivery.branch}`;
  if (delivery?.status === "merging") return `Merging into ${delivery.branch}`;
  if (delivery?.status === "waiting") return `Waiting to merge into ${delivery.branch}`;
  if (delivery?.status === "refused") return `Could not be merged into ${delivery.branch}`;
  if (reason) return reason;
  if (status === "verified") return "Ready to merge";
  if (status === "unverified") return "Accepted without full proof";
  if (status === "running" && stage !== "build") return STAGE_WORDS[stage];
  if (parts) return `${parts.delivered} of ${plural(parts.total, "part")} delivered`;
  return tasks.total > 0 ? `${tasks.finished} of ${plural(tasks.total, "task")} finished` : "Before any task";
}
