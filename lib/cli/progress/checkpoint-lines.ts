import type { CheckpointView, RunView } from "@/lib/contracts/runs";
import type { OpenCheckpoint } from "../open-checkpoints";
import { pageOf, type Server } from "../server";
import { indented, type Line, paint } from "../terminal/output";
import { section } from "./run-lines";

const CHOOSE = ["approve RUN", "approve RUN --option NUMBER"];

const ANSWERS: Record<CheckpointView["form"], string[]> = {
  approval: ["approve RUN", 'reject RUN "what should change"'],
  interview: ["approve RUN", 'approve RUN --answer "1=your answer"'],
  run_budget: ["approve RUN --budget DOLLARS", "cancel RUN"],
  choice: CHOOSE,
  network: CHOOSE,
  taken_over: CHOOSE,
  provider: ["approve RUN"],
  organisation_budget: ["approve RUN"],
};

/** Each question with all that is needed to decide it, and the commands that answer it. */
export function checkpointLines(server: Server, open: OpenCheckpoint[]): Line[] {
  return open.flatMap(({ checkpoint, asker }) => {
    const { id, type, form, question, context, options, recommendation, commits } = checkpoint;
    const run = open.length > 1 ? `${asker.id} --checkpoint ${id}` : asker.id;
    const commands = (ANSWERS[form] ?? CHOOSE).map((command) => `  proofline ${command.replace("RUN", run)}`);
    return [
      "",
      paint("yellow", `Waiting for an answer (${type})`),
      ...indented(question),
      ...(context ? ["", ...indented(context)] : []),
      ...subjectLines(checkpoint, asker),
      ...(form === "approval" || form === "interview" ? [] : section("Options", optionLines(options, recommendation))),
      ...section("Answer", [...commands, `  or ${commits ? "read the change " : ""}at ${pageOf(server, asker.id)}`]),
    ];
  });
}

function optionLines(options: string[], recommendation: string): Line[] {
  return options.map(
    (option, index) => `  ${index + 1}. ${option}${option === recommendation ? " (recommended)" : ""}`,
  );
}

function subjectLines({ form, editable, criteriaChanges }: CheckpointView, run: RunView): Line[] {
  const questions = form === "interview" ? run.interview?.questions : [];
  const criteria = editable.includes("criteria") ? run.criteria : [];
  const tasks = editable.includes("plan") ? run.tasks : [];
  const parts = editable.includes("parts") ? run.manifest?.parts : [];
  return [
    ...section(
      "Questions",
      questions?.flatMap(({ text, options, recommendation }, index) => [
        `  ${index + 1}. ${text}`,
        ...options.map((option) => `     - ${option}`),
        `     Recommended: ${recommendation}`,
      ]),
    ),
    ...section(
      "Proposed criteria",
      criteria.flatMap(({ id, text, command }) => [
        `  ${id} ${text}`,
        ...(command ? indented(command, "     $ ") : []),
      ]),
    ),
    ...section(
      "Proposed tasks",
      tasks.map(({ id, title }) => `  ${id} ${title}`),
    ),
    ...section(
      "Proposed parts",
      parts?.map(({ number, title }) => `  ${number} ${title}`),
    ),
    ...(criteriaChanges ? ["", "  Approving also changes the criteria. The run's page shows how."] : []),
  ];
}
