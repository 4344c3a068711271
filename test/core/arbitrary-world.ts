// Workers, models and people that may do anything. `dice` is a seeded source of choices.
import { isAppError } from "@/lib/contracts/errors";
import {
  aCriterion,
  aMilestone,
  aProposal,
  aQuestion,
  aReplan,
  aReview,
  aTask,
  anInterviewQuestion,
  gathered,
  leadSays,
} from "./answers";
import { isStill, signalled, troubledCrewResults } from "./crew";
import { troubledMerge, troubledRole } from "./pipeline";
import { anyTrouble, vendorFails } from "./vendor-fails";

export function diceFrom(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return ((state ^ (state >>> 15)) >>> 0) / 2 ** 32;
  };
  const below = (bound) => Math.floor(next() * bound);
  return {
    below,
    chance: (probability) => next() < probability,
    pick: (items) => items[below(items.length)],
    some: (items, probability = 0.5) => items.filter(() => next() < probability),
  };
}

function criteriaAnswer(dice) {
  const criterion = (_, index) =>
    aCriterion(`C${index + 1}`, {
      kind: dice.pick(["success", "success", "anti"]),
      ...(dice.chance(0.15) && { command: undefined }),
    });
  return { criteria: Array.from({ length: 1 + dice.below(3) }, criterion) };
}

function planAnswer(dice, played, trouble) {
  const { criteria, tasks: known } = played.state;
  const added = dice.chance(trouble / 3)
    ? [aCriterion(dice.pick(["C1", "C9"]), { text: `Changed ${++played.serial}.` })]
    : [];
  const criterionIds = [...new Set([...criteria, ...added].map(({ id }) => id))];
  const kept = dice.some(known.filter(({ status }) => status === "pending" || status === "active")).map(({ id }) => id);
  const ids = [...kept, ...Array.from({ length: 1 + dice.below(3) }, () => `T${++played.serial}`)];

  const tasks = ids.map((id, index) =>
    aTask(id, {
      complexity: dice.chance(0.2) ? "complex" : "simple",
      depends_on: dice.chance(trouble / 10) ? [dice.pick([...ids, "T0"])] : dice.some(ids.slice(0, index), 0.3),
      expected_files: [dice.pick([`src/${id}.js`, `src/${id}.js`, `src/${id}.js`, "src/shared.js", "src/auth.js"])],
      criteria: index === ids.length - 1 && !dice.chance(trouble / 10) ? criterionIds : dice.some(criterionIds),
      ...(dice.chance(trouble / 10) && { changes_tests: [`test/${id}.js`] }),
    }),
  );
  // A refresh that always found a further milestone would be a plan without end.
  const cut = played.run.planVersion === 0 ? dice.below(tasks.length) : 0;
  const milestones = [
    aMilestone("M1", ...tasks.slice(0, cut)),
    aMilestone(dice.pick(["M2", "M2", "M3"]), ...tasks.slice(cut)),
  ];
  return {
    milestones: milestones.filter((milestone) => milestone.tasks.length > 0),
    ...(added.length > 0 && { criteria_changes: { criteria: added } }),
  };
}

function leadAnswer(dice, { state }) {
  const task_id = dice.pick([...state.tasks.map(({ id }) => id), "T0"]);
  const speaking = (fields) => leadSays("checkpoint", { checkpoint_type: "informational", reply: "Noted.", ...fields });
  return dice.pick([
    () =>
      leadSays("execute_task", {
        task_id,
        phase: dice.pick([undefined, "execute", "review", "checks"]),
        tier: dice.pick([undefined, "fast", "strong"]),
        workflow: dice.pick([undefined, "solo", "crew", "pipeline"]),
      }),
    () =>
      leadSays("execute_task", {
        task_id,
        retry_context: "Use blue.",
        start_clean: dice.chance(0.3),
        parallel_eligible: dice.chance(0.5),
      }),
    () => leadSays("execute_task", { task_id, narrow: { keep: "Less.", rest_title: "The rest", rest: "More." } }),
    () => leadSays("skip_task", { task_id, skip_reason: "Not needed." }),
    () => leadSays("complete", { completion_scope: dice.pick(["milestone", "project"]), summary: "All done." }),
    () => aReplan(dice.chance(0.5) ? { affected_tasks: [task_id] } : {}),
    () => aQuestion(dice.pick(["clarification", "approval", "decision", "confirmation"])),
    () => speaking({}),
    () => speaking({ asks_to_stop: true }),
    () =>
      speaking({
        answers_checkpoint: {
          id: dice.pick(state.checkpoints)?.id ?? "none",
          decision: dice.pick(["approve", "reject", "answer"]),
        },
      }),
  ])();
}

function execution(dice, played, phase) {
  const blocked = (blocker) => ({
    ending: { type: "answered", answer: { status: "blocked", summary: "Cannot.", blocker } },
  });
  const fields = dice.pick([
    { files: [], tree: "unchanged" },
    { tree: "the same" },
    {
      ending: {
        type: "answered",
        answer: { status: "done", summary: "Done.", changed_tests: [{ path: "test/a.js", why: "It was wrong." }] },
      },
    },
    { ending: { type: dice.pick(["limit", "gave_up"]), detail: "Out of turns." }, progressed: dice.chance(0.7) },
    blocked(dice.pick(["environment", "wrong_check", "question", undefined])),
  ]);
  return played.executed(phase, fields);
}

function checkRun(dice, played, phase) {
  if (phase.kind === "checks" && dice.chance(0.25))
    return {
      commit: `conflict-${++played.serial}`,
      conflicts: ["src/shared.js"],
      checks: [],
      secrets: [],
      weakened: [],
    };
  const name = dice.pick(["install", "test", ...phase.spec.criteria]);
  const excused =
    name === "test" ? [{ standing: "inherited" }, { standing: "cannot_run" }] : [{ ownFault: "A syntax error." }];
  const result = played.checked(phase, {
    [name]: dice.pick(["pass", "pass", "fail", "fail", "inconclusive", ...excused]),
  });
  if (dice.chance(0.3))
    result.weakened = [{ finding: "A test is gone.", paths: [dice.pick(["test/a.js", "test/b.js"])] }];
  if (dice.chance(0.05))
    result.secrets = [{ fingerprint: "print", path: "key.pem", line: 1, rule: "private key", allowable: true }];
  return dice.chance(0.1) ? { ...result, checks: result.checks.slice(1) } : result;
}

function troubledResult(dice, played, phase) {
  const review = () =>
    aReview(1 + dice.below(5), {
      critical_issues: dice.some(["Wrong."]),
      security_concerns: dice.some(["Unsafe."], 0.3),
    });
  const checks = () => checkRun(dice, played, phase);
  const results = {
    triage: () => ({ complexity: "trivial", reasoning: "Small." }),
    gather: () => gathered(anInterviewQuestion(`Question ${++played.serial}?`)),
    tryout: () => ({ checks: [], tester: { findings: ["A button does nothing."], summary: "Tried." } }),
    assess: () => ({
      results: phase.spec.criteria.map((id) => ({ id, verdict: dice.pick(["pass", "fail"]), finding: "Seen." })),
    }),
    lead: () => leadAnswer(dice, played),
    execute: () => execution(dice, played, phase),
    role: () => troubledRole(dice, played, phase),
    apply: () => troubledMerge(dice, played, phase),
    ...troubledCrewResults(dice, played, phase),
    review,
    security: review,
    baseline: checks,
    recheck: checks,
    checks,
    verify: checks,
    propose: () =>
      aProposal(
        dice.pick([{ milestone_complete: false }, { major_improvements: ["More."] }, { new_scope: ["Extra."] }]),
      ),
  };
  return results[phase.kind]?.();
}

function interruption(dice, played, phase) {
  const ofAgents = [
    { type: "budget", scope: dice.pick(["run", "organisation"]), spent: "usd", limit: played.run.budgetUsd },
    ...(phase.kind === "execute" ? [] : [{ type: "unreadable", detail: "No JSON." }]),
  ];
  const refused = {
    type: "network",
    denials: [{ host: `${++played.serial}.example`, cause: "not_allowed" }],
    detail: "",
  };
  return dice.pick([
    { type: "ours", detail: "A worker died." },
    { type: "environment", summary: "The build failed.", detail: "", denials: [] },
    { type: "stopped" },
    ...(["baseline", "checks", "verify"].includes(phase.kind) ? [refused] : []),
    ...(phase.agent ? ofAgents : []),
  ]);
}

/** Some live phase ends. `trouble` is the chance that it goes badly. */
export function work(dice, played, trouble) {
  // A frozen session does nothing, though its worker may die.
  const phase = dice.pick(played.live.filter((live) => !isStill(played, live)));
  const frozen = played.live.find((live) => isStill(played, live));
  if (frozen && dice.chance(trouble / 8)) return played.interrupt(frozen, { type: "ours", detail: "A worker died." });
  if (signalled(dice, played, phase)) return played;
  if (phase.state === "stopping" && dice.chance(0.7)) return played.interrupt(phase, { type: "stopped" });
  if (phase.agent && dice.chance(trouble / 12)) return vendorFails(played, phase, anyTrouble(dice, played));
  if (dice.chance(trouble / 4)) return played.interrupt(phase, interruption(dice, played, phase));
  if (phase.kind === "criteria") return played.finish(phase, criteriaAnswer(dice));
  if (phase.kind === "plan") return played.finish(phase, played.planned(planAnswer(dice, played, trouble)));
  return played.finish(
    phase,
    dice.chance(phase.kind === "lead" ? trouble * 2 : trouble) ? troubledResult(dice, played, phase) : undefined,
  );
}

/** A person does something, which the run may refuse. */
export function meddle(dice, played) {
  const checkpoint = dice.pick(played.state.checkpoints);
  const answer = () => ({
    decision: dice.pick(["approve", "approve", "reject", "answer"]),
    text: dice.pick([undefined, "Make it blue."]),
    option: dice.chance(0.3) ? dice.pick(checkpoint.options) : undefined,
  });
  const commands = [
    () => played.say("How is it going?"),
    () => played.say("Make it blue."),
    () => played.command("run.pause", { when: dice.pick(["now", "after_task"]) }),
    () => played.command("run.resume"),
    () => played.command("triage.overrule", { complexity: dice.pick(["trivial", "simple", "simple"]) }),
    () => played.command("criteria.edit", { checkpointId: checkpoint?.id, criteria: criteriaAnswer(dice) }),
    () => played.command("plan.edit", { checkpointId: checkpoint?.id, plan: planAnswer(dice, played, 0) }),
    () => played.command("task.review_now", { taskId: dice.pick(played.live)?.taskId }),
    () =>
      played.command("task.workflow", {
        taskId: dice.pick(played.state.tasks)?.id,
        workflow: dice.pick(["solo", "crew"]),
      }),
    () => played.command("task.take_over", { taskId: dice.pick(played.state.tasks)?.id }),
    () => played.command("task.add_fix", { checkpointId: checkpoint?.id }),
    () => played.handIn(dice.pick(played.state.tasks)?.id),
    () => played.command("run.reopen", { text: "Make it red." }),
    () => played.command("run.resume"),
    () => played.command("run.budget", { budget: { usd: 1 + dice.below(100) } }),
    () => (dice.chance(0.1) ? played.command("run.cancel") : played.command("run.merge", { branch: "main" })),
  ];
  try {
    if (checkpoint && dice.chance(0.7)) played.answer(answer(), checkpoint);
    else dice.pick(commands)();
  } catch (error) {
    if (!isAppError(error)) throw error;
  }
}
