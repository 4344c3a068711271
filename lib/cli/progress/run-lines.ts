import type { CriterionView, RunView, TaskView } from "@/lib/contracts/runs";
import type { RunStatus } from "@/lib/contracts/words";
import { counted, oneLine, shortCommit } from "@/lib/core/text";
import { indented, type Line, paint, type Piece, type Style } from "../terminal/output";

const MAX_ROW_LENGTH = 300;
const SHOWN_MESSAGES = 3;

const STYLES: Record<RunStatus | CriterionView["verdict"] | TaskView["status"], Style> = {
  running: "cyan",
  waiting: "yellow",
  paused: "yellow",
  verified: "green",
  unverified: "yellow",
  cancelled: "red",
  pending: "dim",
  pass: "green",
  fail: "red",
  inconclusive: "yellow",
  active: "cyan",
  done: "green",
  skipped: "dim",
};

export function mark(word: keyof typeof STYLES, width = 0): Piece {
  return paint(STYLES[word] ?? "bold", word.padEnd(width));
}

function costOf({ usage, budget }: Pick<RunView, "usage" | "budget">): string {
  return `${usage.estimated ? "about " : ""}$${usage.usd.toFixed(2)} of $${budget.usd.toFixed(2)}`;
}

/** How it stands, in one line. */
export function headline(run: RunView): Piece[] {
  const { status, stage, criteria, tasks } = run;
  const passed = criteria.filter(({ verdict }) => verdict === "pass").length;
  const finished = tasks.filter((task) => task.status === "done" || task.status === "skipped").length;
  const facts = [
    status === "running" && stage,
    tasks.length > 0 && `${finished} of ${counted(tasks.length, "task")}`,
    criteria.length > 0 && `${passed} of ${counted(criteria.length, "criterion", "criteria")}`,
    costOf(run),
  ];
  return [mark(status), `: ${facts.filter(Boolean).join(", ")}`];
}

export function runLines(run: RunView): Line[] {
  const { criteria, tasks, manifest, messages } = run;
  return [
    [paint("bold", `Run ${run.id}: ${run.title}`)],
    ...section(
      "Criteria",
      criteria.map(({ id, verdict, text }) => row(mark(verdict, 13), `${id} ${text}`)),
    ),
    ...section(
      "Parts",
      manifest?.parts.map(({ number, status, title }) => row(status.padEnd(13), `${number} ${title}`)),
    ),
    ...section(
      "Tasks",
      tasks.map(({ id, status, title }) => row(mark(status, 13), `${id} ${title}`)),
    ),
    ...section(
      "Latest messages",
      messages.slice(-SHOWN_MESSAGES).flatMap(({ author, text }) => indented(`${author ?? "Lead"}: ${text}`)),
    ),
    "",
    `Branch ${run.branch} at ${shortCommit(run.headCommit)}, from ${run.baseBranch ?? "the default branch"}`,
    headline(run),
    ...(run.reason && run.status !== "waiting" ? indented(run.reason) : []),
  ];
}

function row(state: Piece, text: string): Line {
  return ["  ", state, oneLine(text, MAX_ROW_LENGTH)];
}

export function section(heading: string, lines: Line[] = []): Line[] {
  return lines.length > 0 ? ["", paint("bold", heading), ...lines] : [];
}
