import { verifierAnswerSchema } from "@/lib/contracts/answers/verifier";
import { diffText } from "@/lib/git/diffs";
import { verifierPrompt } from "@/lib/prompts/verifier";
import { askForAnswer } from "../consult";
import { DIFF_LIMIT, promptContext } from "../prompt-context";
import type { PhaseRunner } from "../work";

const LIMITS = { maxTurns: 30, minutes: 20 };

export const assess: PhaseRunner<"assess"> = async (work) => {
  const { commit, criteria } = work.phase.spec;
  const [context, diff] = await Promise.all([
    promptContext(work, LIMITS.maxTurns),
    diffText(work.repository, work.state.run.baseCommit, commit, DIFF_LIMIT / 2),
  ]);
  return askForAnswer(
    work,
    { commit, writable: false },
    {
      ...LIMITS,
      prompt: verifierPrompt(context, { criteria, diff }),
      schema: verifierAnswerSchema,
      approves: ({ results }) => results.some(({ verdict }) => verdict === "pass"),
    },
  );
};
