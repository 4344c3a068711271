import { reviewAnswerSchema } from "@/lib/contracts/answers/reviewer";
import { newSuppressions } from "@/lib/core/checks/suppressions";
import { isTestPath } from "@/lib/core/checks/test-paths";
import { reviewPasses } from "@/lib/core/gate/review-verdict";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import type { Outcome } from "@/lib/core/phase";
import { changedFiles, diffText, listChanges } from "@/lib/git/diffs";
import { reviewerPrompt } from "@/lib/prompts/reviewer";
import { securityPrompt } from "@/lib/prompts/security";
import { askForAnswer } from "../consult";
import { DIFF_LIMIT, promptContext } from "../prompt-context";
import type { Work } from "../work";

const LIMITS = { maxTurns: 30, minutes: 20 };
const PROMPTS = { review: reviewerPrompt, security: securityPrompt };

export async function review(work: Work<"review" | "security">): Promise<Outcome<"review">> {
  const { state, phase, repository } = work;
  const { candidate } = phase.spec;
  const attempt = attemptOf(state, phase);
  const task = taskOf(state, attempt);
  const failures = task.failures.filter(({ source }) => source === phase.kind);
  const lastSeen = failures.at(-1)?.commit;

  const [context, diff, changesSince, files, runChanges] = await Promise.all([
    promptContext(work, LIMITS.maxTurns),
    diffText(repository, attempt.baseCommit, candidate, DIFF_LIMIT),
    lastSeen ? diffText(repository, lastSeen, candidate, DIFF_LIMIT / 2) : null,
    changedFiles(repository, attempt.baseCommit, candidate),
    listChanges(repository, state.run.baseCommit, attempt.baseCommit),
  ]);
  const runTests = runChanges.filter(({ status, path }) => status === "added" && isTestPath(path));
  const prompt = PROMPTS[phase.kind](context, {
    task,
    attempt,
    diff,
    changedRunTests: files
      .map(({ path, oldPath }) => oldPath ?? path)
      .filter((path) => runTests.some((test) => test.path === path)),
    suppressions: newSuppressions(files),
    earlier: changesSince === null ? null : { failures, changesSince },
  });
  return askForAnswer(
    work,
    { commit: candidate, writable: false },
    { ...LIMITS, prompt, schema: reviewAnswerSchema, approves: (answer) => reviewPasses(answer, failures.length > 0) },
  );
}
