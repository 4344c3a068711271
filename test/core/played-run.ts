import { decide } from "@/lib/core/decide";
import { newRun } from "@/lib/core/new-run";
import { aCheck, aCriterion, aPlan, aProposal, aReview, aTask, gathered } from "./answers";
import { goodCrewResults } from "./crew";
import { mergeResult, roleResult } from "./pipeline";

export const PERSON = { id: "user", name: "Tester" };

/** Plays the engine's and the workers' part for the pure core, and keeps all that it has decided. */
export class PlayedRun {
  now = Date.UTC(2030, 0, 1);
  state;
  events = [];
  orders = [];
  history = {
    tasks: [],
    attempts: [],
    phases: [],
    checkpoints: [],
    messages: [],
    decisions: [],
    evidence: [],
    plans: [],
    resolutions: [],
    learnings: [],
  };
  timer = null;
  serial = 0;
  criteria;
  plan;

  constructor({
    fields = {},
    autonomy = "full",
    workflow = "solo",
    pipeline,
    vendors = {},
    settings = {},
    criteria = [aCriterion("C1")],
    plan = aPlan(aTask("T1")),
  } = {}) {
    Object.assign(this, { criteria, plan });
    const run = newRun({
      id: "run",
      title: "A brief",
      autonomy,
      workflow,
      pipeline,
      vendors,
      baseCommit: "base",
      budgetUsd: 25,
      budgetTokens: null,
    });
    const defaults = {
      vendors: ["anthropic"],
      breakers: [],
      askLead: "when_needed",
      lowestTier: "fast",
      approvals: { required: 1, eligible: [PERSON.id] },
    };
    this.state = {
      run: { ...run, ...fields },
      criteria: [],
      tasks: [],
      attempts: [],
      phases: [],
      checkpoints: [],
      messages: [],
      settings: { ...defaults, ...settings },
    };
    this.apply({ type: "run.start" });
  }

  apply(input) {
    const transition = decide(this.state, input, ++this.now);
    this.state = transition.state;
    this.events.push(...transition.events);
    this.orders.push(...transition.orders);
    for (const [name, items] of Object.entries(this.history)) items.push(...transition.history[name]);
    for (const order of transition.orders) if (order.name === "provider") this.timer = order.at;
    return this;
  }

  get run() {
    return this.state.run;
  }

  get live() {
    return this.state.phases.filter(({ state }) => state !== "held");
  }

  /** Such as "execute T1". */
  get working() {
    return this.live.map(({ kind, taskId }) => (taskId ? `${kind} ${taskId}` : kind));
  }

  get waitingOn() {
    return this.state.checkpoints.map(({ type }) => type);
  }

  get leadSaid() {
    return this.history.messages.filter(({ from }) => from === "lead").map(({ text }) => text);
  }

  task(id) {
    return this.state.tasks.find((task) => task.id === id);
  }

  /** `name` is a kind, or a kind and a task. */
  phase(name) {
    const phase = this.live.find(({ kind, taskId }) => name === kind || name === `${kind} ${taskId}`);
    if (!phase)
      throw new Error(`No ${name} is live, but: ${[...this.working, ...this.waitingOn, this.run.status].join(", ")}`);
    return phase;
  }

  count(kind) {
    return [...this.history.phases, ...this.state.phases].filter((phase) => phase.kind === kind).length;
  }

  command(type, fields = {}) {
    return this.apply({ type, by: PERSON, ...fields });
  }

  say(text) {
    return this.command("message.send", { id: `message-${++this.serial}`, text });
  }

  answer(answer = { decision: "approve" }, checkpoint = this.state.checkpoints[0]) {
    return this.command("checkpoint.answer", { checkpointId: checkpoint.id, answer });
  }

  handIn(taskId = "T1", tree = `tree-${++this.serial}`) {
    const candidate = { commit: `by-hand-${++this.serial}`, tree, files: ["src/file.js"], leftOut: [] };
    const work = { base: this.run.headCommit, candidate, authors: [], summary: "- Mend it" };
    return this.command("task.hand_in", { taskId, branch: "fix", ...work });
  }

  fireTimer() {
    this.now = Math.max(this.now, this.timer);
    this.timer = null;
    return this.apply({ type: "timer.due", name: "provider" });
  }

  finish(name, result) {
    const phase = typeof name === "string" ? this.phase(name) : name;
    const outcome = { type: "finished", result: result ?? this.goodResult(phase) };
    return this.apply({ type: "phase.outcome", phaseId: phase.id, outcome });
  }

  interrupt(name, interruption, snapshot = null) {
    const phase = typeof name === "string" ? this.phase(name) : name;
    return this.apply({
      type: "phase.outcome",
      phaseId: phase.id,
      outcome: { type: "interrupted", interruption, snapshot },
    });
  }

  /** Lets everything go well until such a phase is live, or without `name` until nothing is. */
  until(name?) {
    const reached = () => this.live.some(({ kind, taskId }) => name === kind || name === `${kind} ${taskId}`);
    while (this.live.length > 0 && !reached()) this.finish(this.live[0]);
    if (name) this.phase(name);
    return this;
  }

  /** Has the task's next candidate rejected by its reviewer. */
  reject(finding = "It is wrong.", task = "T1") {
    return this.until(`review ${task}`).finish(`review ${task}`, aReview(2, { critical_issues: [finding] }));
  }

  planned(answer = this.plan, fields = {}) {
    return { answer, existingFiles: [], emptyRepository: false, ...fields };
  }

  executed(phase, { tree = `tree-${++this.serial}`, files = ["src/file.js"], ...fields } = {}) {
    const { taskId } = typeof phase === "string" ? this.phase(phase) : phase;
    const commit = `candidate-${++this.serial}`;
    return {
      ending: { type: "answered", answer: { status: "done", summary: "Done." } },
      candidate: { commit, tree, files, leftOut: [] },
      snapshot: { commit, conversation: { vendor: "anthropic", resumeId: "resume", blob: `blob-${commit}` } },
      progressed: true,
      guidanceRead: this.task(taskId).guidance.length,
      ...fields,
    };
  }

  /** The phase's criteria, passing, and the checks in `verdicts`: each a verdict, or the fields of a failure. */
  checked(phase, verdicts = {}) {
    const { spec, kind } = typeof phase === "string" ? this.phase(phase) : phase;
    const commit = kind === "baseline" ? this.run.baseCommit : (spec.commit ?? `landing-${++this.serial}`);
    const names = new Set([...Object.keys(verdicts).filter((name) => /^[a-z]/.test(name)), ...spec.criteria]);
    const otherwise = kind === "baseline" ? "fail" : "pass";
    const check = (name, given = otherwise) =>
      given.length
        ? aCheck(name, commit, given, `output of ${name}`)
        : aCheck(name, commit, given.verdict ?? "fail", `output of ${name}`, given);
    return {
      commit,
      conflicts: [],
      secrets: [],
      weakened: [],
      checks: [...names].map((name) => check(name, verdicts[name])),
    };
  }

  /** Up to the run of the criteria's checks on the base. */
  untilRedFirst() {
    return this.until("criteria").finish("criteria");
  }

  goodResult(phase) {
    const results = {
      triage: () => ({ complexity: "moderate", reasoning: "A feature." }),
      gather: () => gathered(),
      tryout: () => ({ checks: [], tester: null }),
      assess: () => ({ results: [] }),
      criteria: () => ({ criteria: this.criteria }),
      plan: () => this.planned(),
      lead: () => phase.spec.suggestion,
      execute: () => this.executed(phase),
      role: () => roleResult(this, phase),
      apply: () => mergeResult(this, phase),
      ...goodCrewResults(this, phase),
      review: () => aReview(5),
      security: () => aReview(5),
      merge: () => ({ commit: phase.spec.commit }),
      propose: () => aProposal(),
      reverify: () => ({ branchHead: "base", commit: phase.spec.commit, conflicts: [], checks: [] }),
      deliver: () => ({ moved: true }),
    };
    return results[phase.kind]?.() ?? this.checked(phase);
  }
}
