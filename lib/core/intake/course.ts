import type { SplitMode } from "@/lib/contracts/briefs";
import type { Triage } from "@/lib/contracts/intake";
import type { Complexity } from "@/lib/contracts/words";

type Course = "one_task" | "one_run" | "parts";

interface Triaged {
  triage: Triage | null;
  splitMode: SplitMode;
  manifest: { parts: { runId: string | null }[] } | null;
  baseCommit: string;
  headCommit: string;
}

export function courseFor({ splitMode }: Triaged, complexity: Complexity): Course {
  if (complexity === "trivial") return "one_task";
  return (complexity === "complex" || complexity === "very_complex") && splitMode !== "never" ? "parts" : "one_run";
}

/** Whether treating the brief as `complexity` makes the run start over. */
export function changesCourse(run: Triaged, complexity: Complexity): boolean {
  if (!run.triage) return true;
  const [old, wanted] = [courseFor(run, run.triage.complexity), courseFor(run, complexity)];
  const stayedWhole = old === "parts" && !run.manifest;
  return wanted !== old && !(stayedWhole && wanted === "one_run");
}

export function whyNotStartOver({ manifest, baseCommit, headCommit }: Triaged): string | null {
  if (headCommit !== baseCommit) return "Work has merged already, so the run cannot start over.";
  return manifest?.parts.some(({ runId }) => runId) ? "Its parts have begun, so the run cannot start over." : null;
}
