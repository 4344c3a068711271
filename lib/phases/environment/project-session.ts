import type { SessionKind } from "@/lib/contracts/environment";
import { openSession } from "@/lib/sessions/open-session";
import type { Environment, Session, SessionOptions } from "@/lib/sessions/session";
import { networkOf } from "../network";
import { givenTo, type ProjectWork } from "./project-work";
import { startBuiltInServices, variablesOfServices } from "./services";

export interface SessionOrder extends Pick<
  SessionOptions,
  "commit" | "head" | "history" | "writable" | "criteriaFiles"
> {
  environment: Environment;
  /** Null: it has the toolchains, but no services, variables or files. */
  kind: Exclude<SessionKind, "setup"> | null;
}

const closing = new Set<Promise<void>>();

/** Resolves once the directories of all sessions that have ended are gone. */
export async function sessionsClosed(): Promise<void> {
  await Promise.all(closing);
}

/** Lends a session whose Postgres and Redis are ready. The project's own services wait for `prepareSession`. */
export async function inProjectSession<Result>(
  work: ProjectWork,
  { kind, ...order }: SessionOrder,
  use: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { lease, project, repository, signal, emit } = work;
  const { variables, files } = givenTo(project, kind);
  const session = await openSession({
    ...order,
    repository,
    signal,
    network: await networkOf({ orgId: lease.orgId, projectId: project.id, emit }),
    variables: { ...(kind && variablesOfServices(project.environment.services)), ...variables },
    files,
    secrets: project.secrets,
  });
  try {
    if (kind) await startBuiltInServices(work, session);
    return await use(session);
  } finally {
    await session.stop();
    // Removing a checkout with its packages takes seconds, for which the next phase need not wait.
    const closed: Promise<void> = session.close().finally(() => closing.delete(closed));
    closing.add(closed);
  }
}
