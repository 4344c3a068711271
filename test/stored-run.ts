// A run written straight into the tables, for tests of what reads them. No decision of the engine is involved.
import { DEFAULT_PIPELINE } from "@/lib/core/workflows/pipeline/definition/presets";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";

const COMMIT = "a".repeat(40);

export async function aBareOrganisation(): Promise<string> {
  const id = newId("org");
  await inOrganisation(id, (tx) => tx.organisation.create({ data: { id, name: "Organisation" } }));
  return id;
}

export async function aStoredRun(orgId: string, given = {}) {
  const runId = newId("run");
  const projectId = given.projectId ?? newId("project");
  await inOrganisation(orgId, async (tx) => {
    if (!given.projectId) await tx.project.create({ data: { id: projectId, orgId, name: "Project" } });
    await tx.run.create({ data: { ...RUN, id: runId, orgId, projectId, branch: `proofline/${runId}`, ...given } });
    await tx.eventLog.create({ data: { id: runId, orgId, runId } });
  });

  /** Adds a row that belongs to the run, and returns it. */
  const add = (table: keyof typeof ROWS, fields = {}) =>
    inOrganisation(orgId, (tx) => tx[table].create({ data: { orgId, runId, ...ROWS[table](), ...fields } }));
  return { orgId, runId, projectId, add };
}

const RUN = {
  title: "Add search",
  brief: "Add search",
  startedById: "user_1",
  startedByName: "Tester",
  checkTimeoutSeconds: 600,
  projectType: "node",
  status: "running",
  stage: "build",
  autonomy: "standard",
  workflow: "solo",
  vendors: {},
  baseCommit: COMMIT,
  headCommit: COMMIT,
  budgetUsd: 25,
  pipeline: DEFAULT_PIPELINE,
  planVersion: 1,
  milestones: [{ id: "M1", title: "Search", done: false, summary: null, additions: 0 }],
  amendments: [],
  agenda: { allowedSecrets: [] },
  counts: {},
};

const ROWS = {
  criterion: () => ({
    id: "C1",
    position: 0,
    kind: "success",
    text: "It works",
    verdict: "pending",
    ratcheted: false,
    decidedBy: "person",
  }),
  criteriaFile: () => ({ path: "search.sh", content: "true", overlay: false }),
  plan: () => ({ version: 1, reason: "The first plan", milestones: [], at: new Date() }),
  task: () => ({
    key: newId("task"),
    id: "T1",
    position: 0,
    milestoneId: "M1",
    title: "Index",
    description: "Build the index",
    complexity: "simple",
    status: "pending",
    attempts: 0,
    failures: [],
    blockedAnswers: 0,
  }),
  attempt: () => ({
    id: newId("attempt"),
    number: 1,
    status: "open",
    step: "execute",
    baseCommit: COMMIT,
    tier: "fast",
    parallel: false,
    workflow: "solo",
    solo: {},
    peerReviews: { triggers: [], cycles: [], findings: [] },
    changedTests: [],
    conflicts: 0,
    startedAt: new Date(),
  }),
  phase: () => ({ id: newId("phase"), kind: "checks", state: "live", spec: {}, faults: 0, queuedAt: new Date() }),
  checkpoint: () => ({
    id: newId("checkpoint"),
    type: "plan",
    status: "open",
    subject: { kind: "plan", criteriaChanges: null },
    question: "Build this?",
    recommendation: "Approve",
    votes: [],
    openedAt: new Date(),
  }),
  message: () => ({ id: newId("message"), from: "lead", automatic: false, text: "Hello", at: new Date() }),
  decision: () => ({ id: newId("decision"), by: "rule", summary: "Start T1", reason: "It is next", at: new Date() }),
  evidence: () => ({
    id: newId("evidence"),
    phaseId: "phase_1",
    during: "checks",
    kind: "test",
    command: "npm test",
    commit: COMMIT,
    exitCode: 0,
    output: "ok\n",
    durationMs: 10,
    verdict: "pass",
    directory: "",
    standing: "passes",
    flaky: false,
    screenshots: [],
    at: new Date(),
  }),
  modelRequest: () => ({
    id: newId("request"),
    phaseId: "phase_1",
    role: "executor",
    vendor: "anthropic",
    model: "a-model",
    inputTokens: 1,
    cacheReadTokens: 10,
    cacheWriteTokens: 100,
    outputTokens: 1000,
    usd: 0.25,
    estimated: false,
    billed: true,
  }),
  learning: () => ({ id: newId("learning"), kind: "worked", text: "Index first", projectType: "node" }),
};
