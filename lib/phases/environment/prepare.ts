import type { ProjectCheck } from "@/lib/contracts/projects";
import type { Session } from "@/lib/sessions/session";
import { EnvironmentProblem, problem } from "./problem";
import type { ProjectWork } from "./project-work";
import { runShown } from "./run-shown";
import { startOwnServices } from "./services";

const PREPARE_MINUTES = 20;

/**
 * Among checks, the prepare command is the last install. So it leaves evidence, nothing runs after it has failed,
 * and its failure asks people on the base but is the work's own on a candidate.
 */
export function withPreparation({ project }: ProjectWork, checks: ProjectCheck[]): ProjectCheck[] {
  const command = project.environment.prepare;
  return command ? [...checks, { kind: "install", command }] : checks;
}

export function isPreparation({ project }: ProjectWork, check: { kind: string; command: string }): boolean {
  return check.kind === "install" && check.command === project.environment.prepare;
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
  const { prepare, services } = work.project.environment;
  if (!prepare && services.every((service) => typeof service === "string")) return;
  await session.withoutCapturing(() =>
    prepareSession(work, session).catch((error: unknown) => {
      if (!(error instanceof EnvironmentProblem)) throw error;
      return work.emit({ type: "notice", text: `${error.message} The agent starts all the same.` });
    }),
  );
}
