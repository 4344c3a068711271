import type { Pipeline, Role } from "@/lib/contracts/pipelines";
import { listed } from "../../../text";
import { ancestorsOf, cycleThrough } from "./graph";

/** Something wrong, and where in the definition it is. */
export interface Flaw {
  path: PropertyKey[];
  message: string;
}

/** What the schema cannot say. */
export function flawsOf(pipeline: Pipeline): Flaw[] {
  const ofRoles = pipeline.roles.flatMap((role, index) =>
    [...referenceFlaws(pipeline, role), ...settingFlaws(role)].map(({ path, message }) => ({
      path: ["roles", index, ...path],
      message,
    })),
  );
  const idle = pipeline.roles.every((role) => !role.changes_files);
  return [
    ...ofRoles,
    ...cycleFlaws(pipeline),
    ...(idle ? [{ path: ["roles"], message: "No role has changes_files: true, so no task could be done." }] : []),
  ];
}

function referenceFlaws(pipeline: Pipeline, role: Role): Flaw[] {
  const { id, depends_on: dependencies, only_if_critical: judge } = role;
  const ids = pipeline.roles.map((one) => one.id);
  const unknown = (name: string) => `There is no role "${name}". The roles are ${listed([...new Set(ids)])}.`;
  const flaws: Flaw[] = [];

  if (pipeline.roles.find((one) => one.id === id) !== role)
    flaws.push({ path: ["id"], message: `An earlier role is already called "${id}".` });
  for (const [index, name] of dependencies.entries()) {
    const path = ["depends_on", index];
    if (!ids.includes(name)) flaws.push({ path, message: unknown(name) });
    else if (dependencies.indexOf(name) < index) flaws.push({ path, message: `"${name}" is named twice.` });
  }
  if (judge !== undefined && !ancestorsOf(pipeline, role).has(judge)) {
    const tooLate = `"${judge}" may not have ended by then. Add it to depends_on.`;
    flaws.push({ path: ["only_if_critical"], message: ids.includes(judge) ? tooLate : unknown(judge) });
  }
  return flaws;
}

function settingFlaws({ enforce_paths: enforced, shard }: Role): Flaw[] {
  return enforced && shard !== "files"
    ? [{ path: ["enforce_paths"], message: "Only shard: files gives a role paths to enforce." }]
    : [];
}

/** Each cycle once, at the first role that is in it. */
function cycleFlaws(pipeline: Pipeline): Flaw[] {
  const reported = new Set<string>();
  return pipeline.roles.flatMap((role, index) => {
    const cycle = reported.has(role.id) ? null : cycleThrough(pipeline, role);
    if (!cycle) return [];
    for (const id of cycle) reported.add(id);
    return { path: ["roles", index, "depends_on"], message: `This makes a cycle: ${cycle.join(" → ")}.` };
  });
}
