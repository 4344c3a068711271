import { say } from "../lead/chat";
import type { Step } from "../step";
import { listed } from "../text";

const WORKFLOW_FILE = /^(\.\/)?\.github\/workflows(\/|$)/;
const MAX_NAMED_TASKS = 5;

/** GitHub refuses such a push from most tokens. People can mend theirs while the run is still at work. */
export function warnOfWorkflowFiles(step: Step): void {
  if (!step.settings.hasUpstream) return;
  const ids = step.tasks
    .filter(
      ({ status, expectedFiles }) => status === "pending" && expectedFiles.some((path) => WORKFLOW_FILE.test(path)),
    )
    .map(({ id }) => id);
  if (ids.length === 0) return;

  const tasks = ids.length > MAX_NAMED_TASKS ? `${ids.length} tasks` : listed(ids);
  say(
    step,
    `This plan changes \`.github/workflows/\`, in ${tasks}. The upstream may refuse that push, and with it the pull request, unless the project's token may change workflows. The run's result does not depend on it, and the push can be tried again.`,
    true,
  );
}
