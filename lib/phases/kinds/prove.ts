import { checkCommit, checkCriteria, projectChecksAt } from "../project-checks";
import { finished, type PhaseRunner } from "../work";

export const runBaseline: PhaseRunner<"baseline"> = async (work) => {
  const { baseCommit } = work.state.run;
  const { projectChecks, criteria } = work.phase.spec;
  return finished({
    checks: await (projectChecks
      ? checkCommit(work, baseCommit, await projectChecksAt(work, baseCommit), [])
      : checkCriteria(work, baseCommit, criteria)),
  });
};

export const recheck: PhaseRunner<"recheck"> = async (work) =>
  finished({ checks: await checkCriteria(work, work.phase.spec.commit, work.phase.spec.criteria) });

export const verify: PhaseRunner<"verify"> = async (work) => {
  const { commit, criteria } = work.phase.spec;
  const projectChecks = await projectChecksAt(work, commit, work.state.run.baseCommit);
  return finished({ checks: await checkCommit(work, commit, projectChecks, criteria) });
};
