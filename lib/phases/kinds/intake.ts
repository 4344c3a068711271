import { gatherAnswerSchema } from "@/lib/contracts/answers/gather";
import { triageAnswerSchema } from "@/lib/contracts/answers/triage";
import { listFiles } from "@/lib/git/files";
import { gatherPrompt } from "@/lib/prompts/gather";
import { triagePrompt } from "@/lib/prompts/triage";
import { withHeadStart } from "../agents/head-start";
import { askForAnswer } from "../consult";
import { promptContext } from "../prompt-context";
import type { PhaseRunner } from "../work";

const TRIAGE_LIMITS = { maxTurns: 10, minutes: 5 };
const GATHER_LIMITS = { maxTurns: 30, minutes: 20 };

export const triage: PhaseRunner<"triage"> = (work) =>
  withHeadStart(work.lease.orgId, async (onRunning) => {
    const commit = work.state.run.baseCommit;
    const [context, files] = await Promise.all([
      promptContext(work, TRIAGE_LIMITS.maxTurns),
      listFiles(work.repository, commit),
    ]);
    return askForAnswer(
      work,
      { commit, writable: false },
      { ...TRIAGE_LIMITS, prompt: triagePrompt(context, files), schema: triageAnswerSchema, onRunning },
    );
  });

export const gather: PhaseRunner<"gather"> = async (work) => {
  const commit = work.state.run.baseCommit;
  const [context, files] = await Promise.all([
    promptContext(work, GATHER_LIMITS.maxTurns),
    listFiles(work.repository, commit),
  ]);
  const prompt = gatherPrompt(context, { round: work.phase.spec.round, files });
  return askForAnswer(work, { commit, writable: false }, { ...GATHER_LIMITS, prompt, schema: gatherAnswerSchema });
};
