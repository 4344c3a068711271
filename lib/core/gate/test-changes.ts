import { openCheckpoint } from "../checkpoints/open";
import type { Shortfall } from "../checks/shortfall";
import { taskOf } from "../lookup";
import type { WeakenedTest } from "../phase";
import type { Attempt, RunState } from "../state";
import type { Step } from "../step";
import type { Subject } from "../subject";
import { bullets, counted, listed } from "../text";

export type TestChange = Extract<Subject, { kind: "test_change" }>;

const FINDINGS_SHOWN = 30;
const HOW_TO_MEND =
  "Restore the tests and make the code pass them. If the task truly requires a test to change, name its file and the reason in changed_tests, and people will be asked.";

/** A weakened test is harmless if people or the first plan allowed it, goes to people if it has a reason, and fails the attempt otherwise. */
export function weighTestChanges(
  state: RunState,
  attempt: Attempt,
  weakened: WeakenedTest[],
): { shortfall: Shortfall | null; explained: WeakenedTest[] } {
  const allowed = [...state.run.agenda.approvedTests, ...taskOf(state, attempt).agreedTests];
  // A person's commits are their reasons.
  const withReason = attempt.handIn
    ? (attempt.candidate?.files ?? [])
    : attempt.changedTests.filter(({ why }) => why.trim()).map(({ path }) => path);
  const coveredBy =
    (files: string[]) =>
    ({ paths }: WeakenedTest) =>
      paths.length > 0 && paths.every((path) => files.some((file) => file.replace(/^\.\//, "") === path));

  const open = weakened.filter((test) => !coveredBy(allowed)(test));
  const unexplained = open.filter((test) => !coveredBy([...allowed, ...withReason])(test));
  if (unexplained.length === 0) return { shortfall: null, explained: open };
  const findings = [...unexplained.slice(0, FINDINGS_SHOWN).map(({ finding }) => finding), HOW_TO_MEND];
  return {
    shortfall: {
      summary: `Weakened ${counted(unexplained.length, "existing test or check", "existing tests or checks")}`,
      findings,
    },
    explained: [],
  };
}

/** Under any autonomy. The attempt keeps its turn to merge, so what people approve is what lands. */
export function askAboutTests(step: Step, attempt: Attempt, explained: WeakenedTest[], commit: string): void {
  const paths = [...new Set(explained.flatMap((test) => test.paths))];
  const findings = explained.slice(0, FINDINGS_SHOWN).map(({ finding }) => finding);
  attempt.step = "test_approval";
  openCheckpoint(step, {
    type: "approval",
    subject: { kind: "test_change", attemptId: attempt.id, paths, findings },
    question: `${taskOf(step, attempt).id} changes what ${listed(paths)} demanded. Do you agree?`,
    context: [
      bullets(findings),
      ...(attempt.handIn
        ? [`The commits that ${attempt.handIn.by.name} handed in:`, attempt.summary]
        : ["The executor's reasons:", bullets(attempt.changedTests.map(({ path, why }) => `${path}: ${why}`))]),
    ].join("\n\n"),
    commits: { from: step.run.headCommit, to: commit },
    options: ["Approve", "Decline"],
    recommendation: "Approve only if the brief really changes that behaviour.",
  });
}
