import { runCheck } from "@/lib/checks/run-check";
import { DEFAULT_CHECK_TIMEOUT_SECONDS } from "@/lib/contracts/runs";
import { counted } from "@/lib/core/text";
import { readAssignedProject } from "@/lib/engine/assigned-project";
import type { StandaloneOutcome } from "@/lib/engine/standalone/outcomes";
import { repositoryOf } from "@/lib/git/repository";
import type { Session } from "@/lib/sessions/session";
import { asCheck } from "../checks/check-list";
import { copyPackages } from "../checks/installs";
import { obtainEnvironment } from "../environment/obtain";
import { isPreparation, prepareSession } from "../environment/prepare";
import { EnvironmentProblem } from "../environment/problem";
import { inProjectSession } from "../environment/project-session";
import type { ProjectWork } from "../environment/project-work";
import { projectChecksAt } from "../project-checks";
import type { StandaloneRunner, StandaloneWork } from "../standalone/standalone-work";
import { serveApp } from "../tryout/serve-app";
import { holdOpen } from "./hold-open";
import { newAddress } from "./listener";

const START_SECONDS = 180;

type PreviewWork = StandaloneWork<"preview"> & ProjectWork;

const failed = (summary: string): StandaloneOutcome<"preview"> => ({ state: "failed", summary, result: null });

export const runPreview: StandaloneRunner<"preview"> = async (standalone) => {
  const { orgId, projectId, commit, trusted } = standalone.spec;
  const address = await newAddress();
  const work = {
    ...standalone,
    project: await readAssignedProject(orgId, projectId),
    repository: repositoryOf(orgId, projectId),
  };
  try {
    const environment = await obtainEnvironment(work, { commit, trusted });
    return await inProjectSession(
      work,
      { commit, writable: true, criteriaFiles: [], environment, kind: "app" },
      async (session) => {
        if (!(await install(work, session))) return failed("The install failed. The log says why.");
        await prepareSession(work, session);
        await build(work, session);

        await work.emit({ type: "check.started", kind: "app", criterionId: null, command: work.spec.command });
        const onOutput = (text: string) => work.emit({ type: "check.output", text });
        const app = await serveApp(session, work.spec, { seconds: START_SECONDS, onOutput });
        work.signal.throwIfAborted();
        if (!app)
          return failed(
            `The app ended, or did not answer within ${counted(START_SECONDS, "second")}. The log says more.`,
          );
        return holdOpen(work, address, app);
      },
    );
  } catch (error) {
    if (error instanceof EnvironmentProblem) return failed(error.message);
    throw error;
  }
};

async function install(work: PreviewWork, session: Session): Promise<boolean> {
  const { commit } = work.spec;
  for (const check of (await projectChecksAt(work, commit)).map(asCheck)) {
    if (check.kind !== "install" || isPreparation(work, check)) continue;
    const cached = await copyPackages(work, session, commit, check);
    const passes = async (command: string) =>
      (await runCheck(session, { ...check, command }, optionsOf(work))).verdict === "pass";
    if (!(cached && (await passes(cached.scripts))) && !(await passes(check.command))) return false;
  }
  return true;
}

/** A failure is only logged: the app may start without a build. */
async function build(work: PreviewWork, session: Session): Promise<void> {
  for (const check of (await projectChecksAt(work, work.spec.commit)).map(asCheck)) {
    if (check.kind === "build") await runCheck(session, check, optionsOf(work));
  }
}

function optionsOf({ spec, emit }: PreviewWork): Parameters<typeof runCheck>[2] {
  return { commit: spec.commit, timeoutSeconds: DEFAULT_CHECK_TIMEOUT_SECONDS, emit };
}
