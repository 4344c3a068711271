import type { ProjectCheck } from "@/lib/contracts/projects";
import type { Session } from "@/lib/sessions/session";
import { asProblem, problem } from "./problem";
import type { ProjectWork } from "./project-work";
import { runShown } from "./run-shown";
import { startOwnServices } from "./services";

const PREPARE_MINUTES = 20;

/** Stands among the checks for the start of the project's own services. To a shell it is a comment. */
export const START_SERVICES = "# Start the services";

/**
 * Among checks, the project's own services and its prepare command are the last installs. So they leave evidence,
 * nothing runs after one has failed, and a failure asks people on the base but is the work's own on a candidate.
 */
export function withPreparation(work: ProjectWork, checks: ProjectCheck[]): ProjectCheck[] {
  return [...checks, ...preparations(work).map((command) => ({ kind: "install" as const, command }))];
}

export function isPreparation(work: ProjectWork, check: { kind: string; command: string }): boolean {
  return check.kind === "install" && preparations(work).includes(check.command);
}

function preparations({ project }: ProjectWork): string[] {
  const { services, prepare } = project.environment;
  return [
    ...(services.some((service) => typeof service !== "string") ? [START_SERVICES] : []),
    ...(prepare ? [prepare] : []),
  ];
}

/** For a session that runs no checks, after its installs. Throws an `EnvironmentProblem` if a step fails. */
export async function prepareSession(work: ProjectWork, session: Session): Promise<void> {
  await startOwnServices(work, session);
  const { prepare } = work.project.environment;
  if (!prepare) return;

  await work.emit({ type: "notice", text: `Preparing the session: ${prepare}` });
  const command = { command: ["bash", "-o", "pipefail", "-c", prepare], env: { CI: "true" }, minutes: PREPARE_MINUTES };
  const { ok, output } = await runShown(session, command, (text) => work.emit({ type: "check.output", text }));
  if (!ok) throw problem("The prepare command failed.", "Mend it in the project's environment.", { output });
}

/** An agent starts even if this fails: its unfinished work may be the cause, and is for it to mend. */
export async function prepareForAgent(work: ProjectWork, session: Session): Promise<void> {
  if (preparations(work).length === 0) return;
  await session.withoutCapturing(async () => {
    const failure = await prepareSession(work, session).then(() => null, asProblem);
    if (failure) await work.emit({ type: "notice", text: `${failure.message} The agent starts all the same.` });
  });
}
