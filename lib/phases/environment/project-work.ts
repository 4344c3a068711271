import type { SessionKind, Variable } from "@/lib/contracts/environment";
import type { SessionEvent } from "@/lib/contracts/events";
import type { AssignedProject } from "@/lib/engine/assigned-project";
import type { Repository } from "@/lib/git/repository";
import type { SessionOptions } from "@/lib/sessions/session";

/** As much of a phase as a project's sessions need, whether or not it has a run. */
export interface ProjectWork {
  lease: { orgId: string };
  project: AssignedProject;
  repository: Repository;
  signal: AbortSignal;
  emit(event: SessionEvent): void | Promise<void>;
}

/** The variables and files that name this kind of session. */
export function givenTo(
  { variables }: AssignedProject,
  kind: SessionKind | null,
): Required<Pick<SessionOptions, "variables" | "files">> {
  const named = (type: Variable["type"]) =>
    variables.filter((variable) => variable.type === type && kind && variable.sessions.includes(kind));
  return {
    variables: Object.fromEntries(named("variable").map(({ name, value }) => [name, value])),
    files: named("file").map(({ name, value }) => ({ path: name, content: value })),
  };
}
