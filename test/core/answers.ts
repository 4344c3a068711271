// Small valid answers and results, for tests of the core.
export const aCriterion = (id, fields = {}) => ({
  id,
  kind: "success",
  text: `${id} holds.`,
  command: `check ${id}`,
  ...fields,
});

export const aTask = (id, fields = {}) => ({
  id,
  title: `Task ${id}`,
  description: `Do ${id}.`,
  complexity: "simple",
  depends_on: [],
  expected_files: [`src/${id}.js`],
  criteria: ["C1"],
  ...fields,
});

export const aMilestone = (id, ...tasks) => ({ id, title: `Milestone ${id}`, tasks });

export const aPlan = (...tasks) => ({ milestones: [aMilestone("M1", ...tasks)] });

export const aReview = (score, fields = {}) => ({
  score,
  critical_issues: [],
  suggestions: [],
  security_concerns: [],
  summary: "Reviewed.",
  ...fields,
});

export const aProposal = (fields = {}) => ({
  milestone_complete: true,
  commit_message: "Done",
  improvements: [],
  learnings: [],
  ...fields,
});

export const leadSays = (action, fields = {}) => ({
  action,
  reasoning: "It seems right.",
  confidence: "high",
  ...fields,
});

export const aReplan = (fields = {}) =>
  leadSays("replan", {
    replan_reason: "A reason.",
    replan_direction: "Another way.",
    failed_approaches: [],
    ...fields,
  });

export const aQuestion = (type = "decision") =>
  leadSays("checkpoint", {
    checkpoint_type: type,
    question: "Red or blue?",
    options: ["Red", "Blue"],
    recommendation: "Blue",
  });

/** `name` is a criterion's id or a project check's kind. */
export function aCheck(name, commit, verdict = "pass", output = "", fields = {}) {
  const isCriterion = /^[A-Z]/.test(name);
  const exitCode = { pass: 0, fail: 1, inconclusive: null }[verdict];
  return {
    kind: isCriterion ? "criterion" : name,
    criterionId: isCriterion ? name : null,
    command: `check ${name}`,
    commit,
    exitCode,
    output,
    durationMs: 1,
    verdict,
    value: null,
    directory: "",
    standing: verdict === "pass" ? "passes" : "blocks",
    ...fields,
  };
}

export const providerSays = (cause, retryAt = null) => ({
  type: "provider",
  cause,
  vendor: "anthropic",
  detail: "Refused.",
  retryAt,
});

export const anInterviewQuestion = (text, fields = {}) => ({
  text,
  blocking: true,
  options: ["Yes", "No"],
  recommendation: "No",
  ...fields,
});

export const gathered = (...questions) => ({ open: ["What the brief says."], hidden: [], unknown: [], questions });
