import { listed } from "@/lib/core/text";
import { readAssignedProject } from "@/lib/engine/assigned-project";
import { baseForRun } from "@/lib/git/pins";
import { repositoryOf } from "@/lib/git/repository";
import type { StandaloneRunner } from "../standalone/standalone-work";
import { obtainEnvironment } from "./obtain";
import { EnvironmentProblem } from "./problem";

/** Builds what a run that started now would need. */
export const buildOnRequest: StandaloneRunner<"environment"> = async (work) => {
  const { lease, spec } = work;
  const project = await readAssignedProject(lease.orgId, spec.projectId);
  const repository = repositoryOf(lease.orgId, project.id);
  const commit = await baseForRun(repository);
  try {
    const source = { commit, trusted: commit };
    const { folder, versions } = await obtainEnvironment({ ...work, project, repository }, source, spec.afresh);
    const tools = listed(Object.entries(versions).map((entry) => entry.join(" ")));
    const summary = folder ? `Ready, with ${tools}.` : `Nothing had to be built: the worker has ${tools}.`;
    return { state: "passed", summary, result: null };
  } catch (error) {
    if (!(error instanceof EnvironmentProblem)) throw error;
    return { state: "failed", summary: error.message, result: { advice: error.advice } };
  }
};
