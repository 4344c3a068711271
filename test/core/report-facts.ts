export const BASE = "b".repeat(40);
export const HEAD = "e".repeat(40);

export const someEvidence = (fields = {}) => ({
  id: "evidence",
  phaseId: "phase",
  during: "verify",
  taskId: null,
  kind: "test",
  directory: "",
  standing: "passes",
  note: null,
  flaky: false,
  screenshots: [],
  traces: [],
  toolchains: {},
  criterionId: null,
  command: "npm test",
  commit: HEAD,
  exitCode: 0,
  durationMs: 100,
  verdict: "pass",
  value: null,
  at: "2030-01-01T00:00:00.000Z",
  ...fields,
});

export const aMetCriterion = (id, fields = {}) => ({
  id,
  kind: "success",
  text: "It works.",
  decidedBy: "command",
  command: `node /checks/${id}.mjs`,
  target: null,
  verdict: "pass",
  commit: HEAD,
  before: "fail",
  confirmedBy: null,
  assessment: null,
  ...fields,
});

export const aChange = (path, fields = {}) => ({
  path,
  oldPath: null,
  status: "modified",
  additions: 1,
  deletions: 0,
  binary: false,
  patch: "",
  ...fields,
});

/** Of a verified run. */
export const reportFacts = ({ run = {}, ...fields } = {}) => ({
  run: {
    id: "run",
    title: "Add search",
    status: "verified",
    baseCommit: BASE,
    headCommit: HEAD,
    budgetUsd: 25,
    amendments: [],
    agenda: { allowedSecrets: [], approvedTests: [] },
    endedAt: 1000,
    ...run,
  },
  criteria: [],
  tasks: [],
  brief: "Add search",
  branch: "proofline/add-search",
  project: { name: "Site", demo: false },
  startedBy: "Tester",
  startedAt: 0,
  now: 2000,
  evidence: [],
  inheritedReports: new Map(),
  mergedAttempts: [],
  phases: [],
  changes: [],
  secretFindings: new Map(),
  usage: { usd: 1, tokens: 10, estimated: false },
  ...fields,
});
