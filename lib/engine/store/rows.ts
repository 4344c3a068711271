import type { Phase } from "@/lib/core/phase";
import type { Attempt, Checkpoint, Criterion, Message, Run, Task } from "@/lib/core/state";
import { Prisma } from "@/lib/platform/database/generated/client";
import type * as Row from "@/lib/platform/database/generated/client";

/**
 * How one of the core's types lies in its table. Every field is a column of the same name, and must be listed: a
 * field that is added to the core and forgotten here does not compile.
 */
type Columns<Item> = Record<keyof Item, "plain" | "time" | "json">;

export interface Mapping<Item, Stored> {
  read(row: Stored): Item;
  /** Only the engine writes these rows, so what `read` finds in them is what the core put there. */
  write<Data>(item: Item): Data;
}

function mapping<Item, Stored extends Record<keyof Item, unknown>>(columns: Columns<Item>): Mapping<Item, Stored> {
  const fields = Object.entries(columns) as [keyof Item & string, Columns<Item>[keyof Item]][];
  const toColumn = (value: unknown, type: string): unknown => {
    if (type === "json") return value ?? Prisma.DbNull;
    return type === "time" && typeof value === "number" ? new Date(value) : value;
  };
  return {
    read: (row) => Object.fromEntries(fields.map(([name]) => [name, fromColumn(row[name])])) as Item,
    write: <Data>(item: Item) =>
      Object.fromEntries(fields.map(([name, type]) => [name, toColumn(item[name], type)])) as Data,
  };
}

const fromColumn = (value: unknown): unknown => (value instanceof Date ? value.getTime() : value);

export const RUN = mapping<Run, Omit<Row.Run, "brief">>({
  id: "plain",
  status: "plain",
  reason: "plain",
  stage: "plain",
  autonomy: "plain",
  workflow: "plain",
  vendors: "json",
  baseCommit: "plain",
  headCommit: "plain",
  budgetUsd: "plain",
  budgetTokens: "plain",
  title: "plain",
  triage: "json",
  splitMode: "plain",
  manifest: "json",
  parent: "json",
  interview: "json",
  amendments: "json",
  interface: "plain",
  pipeline: "json",
  planVersion: "plain",
  milestones: "json",
  pause: "plain",
  providerWait: "json",
  delivery: "json",
  agenda: "json",
  counts: "json",
  endedAt: "time",
});

export const CRITERION = mapping<Criterion, Row.Criterion>({
  id: "plain",
  position: "plain",
  kind: "plain",
  text: "plain",
  command: "plain",
  target: "json",
  verdict: "plain",
  commit: "plain",
  before: "plain",
  ratcheted: "plain",
  confirmedBy: "plain",
  decidedBy: "plain",
  assessment: "json",
});

export const TASK = mapping<Task, Row.Task>({
  key: "plain",
  id: "plain",
  position: "plain",
  milestoneId: "plain",
  title: "plain",
  description: "plain",
  complexity: "plain",
  dependsOn: "plain",
  expectedFiles: "plain",
  existingFiles: "plain",
  changesTests: "plain",
  agreedTests: "plain",
  criteria: "plain",
  status: "plain",
  attempts: "plain",
  failures: "json",
  blockedAnswers: "plain",
  authors: "plain",
  setback: "json",
  narrowedTo: "plain",
  guidance: "plain",
  work: "json",
  commit: "plain",
  skipReason: "plain",
  takenOverBy: "json",
  workflowChoice: "json",
});

export const ATTEMPT = mapping<Attempt, Row.Attempt>({
  id: "plain",
  taskKey: "plain",
  number: "plain",
  status: "plain",
  step: "plain",
  baseCommit: "plain",
  tier: "plain",
  vendor: "plain",
  parallel: "plain",
  workflow: "plain",
  solo: "json",
  candidate: "json",
  handIn: "json",
  summary: "plain",
  board: "json",
  crew: "json",
  peerReviews: "json",
  changedTests: "json",
  securityConcerns: "plain",
  conflicts: "plain",
  landing: "json",
  failure: "json",
  startedAt: "time",
  endedAt: "time",
});

export const PHASE = mapping<Phase, Row.Phase>({
  id: "plain",
  kind: "plain",
  state: "plain",
  frozen: "plain",
  spec: "json",
  attemptId: "plain",
  taskId: "plain",
  agent: "json",
  snapshot: "json",
  faults: "plain",
  decisionId: "plain",
  summary: "plain",
  score: "plain",
  queuedAt: "time",
  endedAt: "time",
});

export const CHECKPOINT = mapping<Checkpoint, Row.Checkpoint>({
  id: "plain",
  type: "plain",
  status: "plain",
  subject: "json",
  question: "plain",
  context: "plain",
  options: "plain",
  recommendation: "plain",
  commits: "json",
  votes: "json",
  resolution: "json",
  openedAt: "time",
  closedAt: "time",
});

export const MESSAGE = mapping<Message, Row.Message>({
  id: "plain",
  from: "plain",
  author: "json",
  automatic: "plain",
  comments: "plain",
  text: "plain",
  status: "plain",
  at: "time",
});

export const toRun = RUN.read;
export const toCriterion = CRITERION.read;
export const toTask = TASK.read;
export const toAttempt = ATTEMPT.read;
export const toPhase = PHASE.read;
export const toCheckpoint = CHECKPOINT.read;
export const toMessage = MESSAGE.read;
