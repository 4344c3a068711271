import { proposerAnswerSchema } from "@/lib/contracts/answers/proposer";
import { milestoneOf } from "@/lib/core/lookup";
import { diffText } from "@/lib/git/diffs";
import { proposerPrompt } from "@/lib/prompts/proposer";
import { askForAnswer } from "../consult";
import { DIFF_LIMIT, promptContext } from "../prompt-context";
import type { PhaseRunner } from "../work";

const LIMITS = { maxTurns: 30, minutes: 20 };

export const propose: PhaseRunner<"propose"> = async (work) => {
  const { baseCommit, headCommit } = work.state.run;
  const milestone = milestoneOf(work.state, work.phase);

  const [context, diff] = await Promise.all([
    promptContext(work, LIMITS.maxTurns),
    diffText(work.repository, baseCommit, headCommit, DIFF_LIMIT / 2),
  ]);
  const prompt = proposerPrompt(context, { milestone, diff });
  return askForAnswer(
    work,
    { commit: headCommit, writable: false },
    { ...LIMITS, prompt, schema: proposerAnswerSchema },
  );
};
