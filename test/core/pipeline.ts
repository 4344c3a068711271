// Pipelines, and what their phases bring back, for tests of the core.
import { pipelineSchema } from "@/lib/contracts/pipelines";

export const aRole = (id, fields = {}) => ({ id, prompt: `Do the part of ${id}.`, changes_files: true, ...fields });

export const aPipeline = (roles, { askBeforeApply = false, ...fields } = {}) => ({
  definition: pipelineSchema.parse({ name: "own", roles, ...fields }),
  askBeforeApply,
});

const attemptOf = (played, phase) => played.state.attempts.find(({ id }) => id === phase.attemptId);

/** Unless `paths` says otherwise, a role that changes files changes one that is its own. */
export function roleResult(played, phase, { paths, answer, ...fields } = {}) {
  const { label, changesFiles } = phase.spec;
  const card = attemptOf(played, phase).board.cards.find(({ name }) => name === label);
  const changed = paths ?? (changesFiles ? [card.paths[0] ?? `src/${label}.js`] : []);
  return {
    answer: fields.failure ? null : { status: "done", summary: "Done.", output: "blob", critical: null, ...answer },
    diff: changed.length > 0 ? { from: card.tries.at(-1).from, to: `work-${++played.serial}`, paths: changed } : null,
    leftOut: [],
    guidanceRead: played.task(phase.taskId).guidance.length,
    failure: null,
    secrets: [],
    snapshot: null,
    ...fields,
  };
}

/** `conflicts`: the paths, by the name of the instance whose diff does not apply. */
export function mergeResult(played, phase, conflicts = {}) {
  const { onto, diffs } = phase.spec;
  const changed = diffs.length > 0 || onto !== attemptOf(played, phase).baseCommit;
  const commit = `applied-${++played.serial}`;
  return {
    before: onto,
    result: { commit, tree: `tree-of-${commit}`, files: changed ? ["src/file.js"] : [] },
    diffs: diffs.map(({ name }) => ({ name, conflicts: conflicts[name] ?? [] })),
  };
}

export function arbitraryPipeline(dice) {
  const ids = ["a", "b", "c"].slice(0, 1 + dice.below(3));
  const roles = ids.map((id, index) => {
    const depends_on = dice.some(ids.slice(0, index), 0.7);
    const shard = dice.pick(["none", "headings", "files"]);
    return aRole(id, {
      depends_on,
      shard,
      instances: 1 + dice.below(2),
      retries: dice.below(3),
      changes_files: index === 0 || dice.chance(0.6),
      overlaps: dice.pick(["forbid", "warn", "allow"]),
      enforce_paths: shard === "files" && dice.chance(0.5),
      only_if_critical: dice.chance(0.3) ? depends_on[0] : undefined,
    });
  });
  return aPipeline(roles, { apply: dice.pick(["role", "end"]), askBeforeApply: dice.chance(0.3) });
}

export function troubledRole(dice, played, phase) {
  const changing = (paths) => ({ paths: phase.spec.changesFiles ? paths : [] });
  const fields = dice.pick([
    { failure: "Out of time." },
    { answer: { critical: "- It is wrong." } },
    { answer: { status: "blocked", blocker: dice.pick(["environment", "wrong_check", "question"]) } },
    { guidanceRead: dice.chance(0.5) ? 0 : played.task(phase.taskId).guidance.length },
    changing([]),
    changing(["src/shared.js"]),
    changing(["src/shared.js"]),
  ]);
  return roleResult(played, phase, fields);
}

export function troubledMerge(dice, played, phase) {
  const conflicts = dice.some(phase.spec.diffs).map(({ name }) => [name, ["src/shared.js"]]);
  return mergeResult(played, phase, Object.fromEntries(conflicts));
}
