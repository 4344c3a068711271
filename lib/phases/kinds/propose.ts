import { proposerAnswerSchema } from "@/lib/contracts/answers/proposer";
import { diffText } from "@/lib/git/diffs";
import { proposerPrompt } from "@/lib/prompts/proposer";
import { askForAnswer } from "../consult";
import { DIFF_LIMIT, promptContext } from "../prompt-context";
import type { PhaseRunner } from "../work";

const LIMITS = { maxTurns: 30, minutes: 20 };

export const propose: PhaseRunner<"propose"> = async (work) => {
  const { baseCommit, headCommit, milestones } = work.state.run;
  const milestone = milestones.find(({ id }) => id === work.phase.spec.milestoneId);
  if (!milestone) throw new Error(`The milestone of ${work.phase.id} is not in the plan.`);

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
