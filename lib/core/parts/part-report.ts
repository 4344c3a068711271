import type { Stage } from "@/lib/contracts/words";
import { isFinished } from "../lookup";
import type { RunState } from "../state";
import type { Step } from "../step";
import { counted, oneLine, shorten } from "../text";
import type { Manifest, Parent } from "./family";
import type { PartReport } from "./letter";
import { hasOpenRun, manifestOf } from "./manifest";
import { copyCriteria } from "./part-criteria";
import { isRetirement } from "./retire-criteria";
import { stopPart } from "./stopped-part";
import { isStuck } from "./turn";

const SUMMARY_LIMIT = 600;
const INTERFACE_LIMIT = 1500;
const ANSWER_LIMIT = 1000;
const QUESTIONS_KEPT = 100;

const DOING: Record<Exclude<Stage, "build">, string> = {
  triage: "Its run is starting.",
  interview: "Its requirements are being gathered.",
  criteria: "Its criteria are being written.",
  plan: "It is being planned.",
  verify: "It is being verified.",
  done: "Its run has ended.",
};

export function reportOf(state: RunState, parent: Parent): PartReport {
  const { run, tasks, criteria } = state;
  const { status, stage, headCommit: commit } = run;
  const doing =
    stage === "build"
      ? `${tasks.filter(isFinished).length} of ${counted(tasks.length, "task")} finished.`
      : DOING[stage];
  const agreed = run.interface && shorten(run.interface, INTERFACE_LIMIT);
  const retirements = run.amendments.filter(isRetirement);
  return {
    progress: { status, sentence: run.reason ?? doing },
    stuck: isStuck(state),
    turnsReturned: parent.turnsReturned,
    criteria,
    answered: run.interview?.answered ?? [],
    declinedHosts: run.agenda.declinedHosts,
    result:
      status === "verified" || status === "unverified"
        ? { status, commit, summary: summaryOf(state), interface: agreed, inherited: parent.checked, retirements }
        : null,
  };
}

function summaryOf({ run, tasks }: RunState): string {
  const milestones = run.milestones.flatMap(({ summary }) => summary?.title ?? []);
  const merged = tasks.filter(({ status }) => status === "done").map(({ title }) => title);
  const sentences = [...new Set([...milestones, ...merged])].map((text) => text.replace(/\.?\s*$/, "."));
  return oneLine(sentences.join(" "), SUMMARY_LIMIT) || "It changed nothing.";
}

export function onPartReport(step: Step, runId: string, report: PartReport): void {
  const manifest = manifestOf(step);
  const part = manifest.parts.find((one) => one.runId === runId && hasOpenRun(one));
  if (!part) return;
  const { progress, result, stuck, turnsReturned } = report;
  copyCriteria(step, part, report.criteria);
  keepInterview(manifest, report.answered);
  const { agenda } = step.run;
  agenda.declinedHosts = [...new Set([...agenda.declinedHosts, ...report.declinedHosts])];

  if (progress.status === "cancelled") return stopPart(step, part, "Its run was cancelled.");
  part.result = result;
  part.progress = result ? null : progress;
  // A report may have crossed the letter that gave the turn, so the counts decide who has it.
  part.status = result ? "finished" : part.turns > turnsReturned ? "active" : stuck ? "stuck" : "queued";
}

/** Past the bound, recommendations that were merely taken are forgotten before what people said. */
function keepInterview(manifest: Manifest, answered: Manifest["answered"]): void {
  const fresh = answered.map((entry) => ({ ...entry, answer: shorten(entry.answer, ANSWER_LIMIT) }));
  const all = new Map([...manifest.answered, ...fresh].map((entry) => [`${entry.question}\0${entry.answer}`, entry]));
  const byPeopleLast = [...all.values()].sort((a, b) => Number(a.by !== null) - Number(b.by !== null));
  manifest.answered = byPeopleLast.slice(-QUESTIONS_KEPT);
}
