import { criteriaAnswerSchema } from "@/lib/contracts/answers/criteria";
import { criteriaErrors } from "@/lib/core/intake/validate-criteria";
import { listFiles } from "@/lib/git/files";
import { criteriaPrompt } from "@/lib/prompts/criteria";
import { askForAnswer } from "../consult";
import { promptContext } from "../prompt-context";
import type { PhaseRunner } from "../work";

const LIMITS = { maxTurns: 50, minutes: 30 };

export const writeCriteria: PhaseRunner<"criteria"> = async (work) => {
  const commit = work.state.run.baseCommit;
  const [context, files] = await Promise.all([
    promptContext(work, LIMITS.maxTurns),
    listFiles(work.repository, commit),
  ]);
  const prompt = criteriaPrompt(context, {
    files,
    feedback: work.phase.spec.feedback,
    timeoutSeconds: work.checkTimeoutSeconds,
  });
  return askForAnswer(
    work,
    { commit, writable: true },
    { ...LIMITS, prompt, schema: criteriaAnswerSchema, validate: criteriaErrors },
  );
};
