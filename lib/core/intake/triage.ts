import type { TriageAnswer } from "@/lib/contracts/answers/triage";
import { AppError } from "@/lib/contracts/errors";
import type { Complexity } from "@/lib/contracts/words";
import { withdrawCheckpoints } from "../checkpoints/open";
import { dismissLead } from "../lead/dismiss";
import { isKind } from "../lookup";
import { startDecomposing } from "../parts/propose-parts";
import { requireWholeRun } from "../parts/require-whole-run";
import type { Phase } from "../phase";
import { cancelPhases, endPhase, startPhase } from "../phases/lifecycle";
import { publishPlan } from "../planning/versions";
import type { Person } from "../state";
import { nextId, recordCommand, setStage, type Step } from "../step";
import { setAside } from "../tasks/attempts";
import { newTask } from "../tasks/new-task";
import { changesCourse, courseFor, whyNotStartOver } from "./course";
import { startGather } from "./interview";
import { newCriterion } from "./new-criterion";

const TRIVIAL_CRITERIA = {
  all: "The project's own checks still pass.",
  some: "The project's own checks find no new failure.",
  nothing: "The change does what the brief asks.",
};

const inWords = (complexity: Complexity): string => complexity.replace("_", " ");

export function startTriage(step: Step): void {
  startPhase(step, "triage", {}, { agent: { role: "triage", tier: "fast" } });
}

export function onTriaged(step: Step, phase: Phase<"triage">, { complexity, reasoning }: TriageAnswer): void {
  step.run.triage = { complexity, reasoning, by: null };
  endPhase(step, phase, "passed", `The brief is ${inWords(complexity)}. ${reasoning}`);
  takeCourse(step, complexity);
}

function takeCourse(step: Step, complexity: Complexity): void {
  const course = courseFor(step.run, complexity);
  if (course === "one_run") startGather(step, 1);
  if (course === "parts") startDecomposing(step);
}

/** One task, with no interview or plan. It waits for the baseline, which settles what its one criterion can say. */
export function beginTrivialRunIfDue(step: Step): void {
  const { run } = step;
  if (
    run.stage !== "triage" ||
    run.triage?.complexity !== "trivial" ||
    step.phases.some(({ kind }) => kind === "baseline")
  )
    return;

  const text = TRIVIAL_CRITERIA[run.agenda.baseline];
  step.criteria = [
    {
      ...newCriterion({ id: "C1", kind: "success", text }, 0),
      decidedBy: run.agenda.baseline === "nothing" ? "person" : "project_checks",
    },
  ];
  run.milestones = [{ id: "M1", title: run.title, done: false, summary: null, additions: 0 }];
  const files = { expectedFiles: [], existingFiles: [], changesTests: [] };
  const order = "Make the small change that the brief asks for, and nothing else.";
  const description = run.pipeline.brief ? `${order}\n\n${run.pipeline.brief}` : order;
  step.tasks = [
    newTask(nextId(step), {
      id: "T1",
      milestoneId: "M1",
      title: run.title,
      description,
      complexity: "simple",
      dependsOn: [],
      criteria: ["C1"],
      ...files,
    }),
  ];
  run.agenda.approvalOwed = false;
  publishPlan(step, "The brief is trivial, so it is one task.");
  setStage(step, "build");
}

export function overruleTriage(step: Step, by: Person, complexity: Complexity): void {
  const { run } = step;
  requireWholeRun(step, "A part is never triaged.");
  if (run.manifest && run.manifest.origin !== "decomposed")
    throw new AppError("conflict", "This brief was split into parts, so it is not triaged.");
  const startsOver = changesCourse(run, complexity);
  const tooLate = startsOver && whyNotStartOver(run);
  if (tooLate) throw new AppError("conflict", `${tooLate} Ask the lead for a change, or start a new run.`);

  recordCommand(step, by, `Treat the brief as ${inWords(complexity)}`);
  run.triage = { complexity, reasoning: run.triage?.reasoning ?? "", by: by.name };
  if (!startsOver) return;
  startOver(step, `${by.name} overruled the triage`);
  takeCourse(step, complexity);
}

/** Keeps only what does not depend on the triage: the baseline, the budget, and what people have said. */
function startOver(step: Step, why: string): void {
  const { run } = step;
  dismissLead(step, why);
  for (const task of step.tasks) setAside(step, task, why);
  cancelPhases(step, (phase) => !(isKind(phase, "baseline") && phase.spec.projectChecks), why);
  withdrawCheckpoints(step, () => true, why);

  step.history.tasks.push(...step.tasks.map((task) => ({ ...task, status: "dropped" as const })));
  step.history.criteriaFiles = { files: [], replace: true };
  Object.assign(step, { tasks: [], criteria: [] });
  Object.assign(run, {
    manifest: null,
    milestones: [],
    interface: null,
    interview: run.interview && { ...run.interview, questions: [] },
  });
  Object.assign(run.agenda, { approvalOwed: run.autonomy !== "full", approvedTests: [], checkedCommit: null });
  Object.assign(run.counts, { brokenCriteria: 0, vacuousCriteria: 0, replans: 0 });
  setStage(step, "triage");
}
