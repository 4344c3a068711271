// The workers' part for crews and peer reviews, in tests of the core.
import { allThereIsToRead } from "@/lib/core/workflows/crew/members";

const assignment = (part) => ({ work: `Do the ${part}.`, files: [`${part}/`] });

export const BREAKDOWN = {
  design: assignment("design"),
  implementation: assignment("implementation"),
  tests: assignment("tests"),
  interfaces: "One function.",
};

export const peerSays = (verdict, ...findings) => ({
  verdict,
  summary: "Read.",
  findings: findings.map(([to, text]) => ({ to, text })),
});

const attemptOf = ({ state }, phase) => state.attempts.find(({ id }) => id === phase.attemptId);

export function signal(played, phase, name, text = "So far.") {
  return played.apply({ type: "phase.signal", phaseId: phase.id, signal: { type: "said", name, text } });
}

export function standStill(played, phase) {
  const commit = `frozen-${++played.serial}`;
  return played.apply({ type: "phase.signal", phaseId: phase.id, signal: { type: "frozen", commit } });
}

export function memberResult(played, phase, fields = {}) {
  const commit = `${phase.spec.part}-${++played.serial}`;
  return {
    ending: { type: "answered", answer: { status: "done", summary: "Done." } },
    snapshot: { commit, conversation: { vendor: phase.agent.vendor, resumeId: "resume", blob: `blob-${commit}` } },
    candidate: { commit, tree: `tree-${commit}`, files: ["src/file.js"], leftOut: [] },
    progressed: true,
    read: allThereIsToRead(played.state, attemptOf(played, phase), phase.spec),
    ...fields,
  };
}

const candidate = (played, fields = {}) => ({
  commit: `combined-${++played.serial}`,
  tree: `tree-${played.serial}`,
  files: ["src/file.js"],
  leftOut: [],
  ...fields,
});

export const combined = (played, ...conflicts) => ({ candidate: candidate(played), conflicts });

export const integrated = (played, fields = {}) => ({
  candidate: candidate(played),
  unresolved: [],
  undone: [],
  strayed: [],
  ...fields,
});

const absent = (vendors) => ({ absent: vendors.map((vendor) => ({ vendor, why: `There is no ${vendor} key.` })) });
const VENDORS = ["anthropic", "openai", "google"];

export const goodCrewResults = (played, phase) => ({
  preflight: () => absent(VENDORS.filter((vendor) => !played.state.settings.vendors.includes(vendor))),
  breakdown: () => BREAKDOWN,
  crew() {
    signal(played, phase, "complete");
    return memberResult(played, phase);
  },
  peer_review: () => peerSays("approved"),
  clarify: () => phase.spec.suggestion,
  combine: () => combined(played),
  integrate: () => integrated(played),
});

export function troubledCrewResults(dice, played, phase) {
  const ending = () =>
    dice.pick([
      { type: "answered", answer: { status: "done", summary: "Done, with no signal." } },
      { type: dice.pick(["limit", "gave_up"]), detail: "Out of turns." },
      {
        type: "answered",
        answer: {
          status: "blocked",
          summary: "Cannot.",
          blocker: dice.pick(["environment", "wrong_check", undefined]),
        },
      },
    ]);
  return {
    preflight: () => absent(dice.some(VENDORS)),
    breakdown: () => ({ ...BREAKDOWN, tests: dice.pick([BREAKDOWN.tests, BREAKDOWN.tests, BREAKDOWN.design]) }),
    crew: () => memberResult(played, phase, { ending: ending(), progressed: dice.chance(0.7) }),
    peer_review: () =>
      peerSays(
        dice.pick(["approved", "concerns", "concerns", "blocker", null]),
        ...dice.some(["design", "tests", "executor"], 0.3).map((to) => [to, "Mend it."]),
      ),
    combine: () =>
      dice.chance(0.8)
        ? combined(played, "src/shared.js")
        : { candidate: candidate(played, { files: [] }), conflicts: [] },
    integrate: () => integrated(played, { unresolved: dice.some(["src/shared.js"]), undone: dice.some(["a.js"]) }),
  };
}

/** A session that is told to freeze, or whose agent speaks up. Returns whether that is what it did. */
export function signalled(dice, played, phase) {
  if (phase.state === "live" && phase.frozen && dice.chance(0.85)) return Boolean(standStill(played, phase));
  if (phase.kind !== "crew" || !dice.chance(0.15)) return false;
  if (dice.chance(0.15)) played.now += 15 * 60_000;
  return Boolean(signal(played, phase, dice.pick(["progress", "step_done", "blocker", "request_review", "complete"])));
}

/** Whether it is frozen and has said so: it can then do nothing until the engine lets it. */
export function isStill(played, phase) {
  if (phase.state !== "live" || !phase.frozen) return false;
  return (phase.spec.part ?? "executor") in attemptOf(played, phase).peerReviews.cycles.at(-1).commits;
}
