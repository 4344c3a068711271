import { aPlan, aTask, leadSays } from "./answers";
import { aRole, mergeResult, roleResult } from "./pipeline";
import { PlayedRun } from "./played-run";

const TASK = aTask("T1", { expected_files: ["src/a/", "src/b/"] });
export const reader = (id, fields) => aRole(id, { changes_files: false, ...fields });
export const pair = (fields) => aRole("build", { instances: 2, ...fields });

/** At its first roles. Live phases go by their labels, and an apply by "apply" and its label. */
export function started(pipeline, options = {}) {
  const played = new PlayedRun({ workflow: "pipeline", pipeline, plan: aPlan(TASK), ...options }).until("role");
  const nameOf = ({ kind, spec }) => (kind === "role" ? spec.label : kind === "apply" ? `apply ${spec.label}` : kind);
  const role = (name) => played.live.find((phase) => nameOf(phase) === name);
  const attempt = () => played.state.attempts[0] ?? played.history.attempts.at(-1);
  return Object.assign(played, {
    role,
    attempt,
    atWork: () => played.live.map(nameOf),
    end: (name, fields) => played.finish(role(name), roleResult(played, role(name), fields)),
    merge: (conflicts) => played.finish("apply", mergeResult(played, played.phase("apply"), conflicts)),
    card: (name) => attempt().board.cards.find((card) => card.name === name),
    warnings: () => attempt().board.log.flatMap(({ warning, text }) => (warning ? text : [])),
    guide: () =>
      played.say("Use blue.").finish("lead", leadSays("execute_task", { task_id: "T1", retry_context: "Blue." })),
  });
}
