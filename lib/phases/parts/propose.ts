import { decompositionSchema, groupingSchema } from "@/lib/contracts/answers/parts";
import type { Proposal } from "@/lib/core/parts/family";
import { manifestOf } from "@/lib/core/parts/manifest";
import { dependencyErrors, groupingErrors } from "@/lib/core/parts/validate-parts";
import type { Outcome } from "@/lib/core/phase";
import { readSections } from "@/lib/engine/parts/split-brief";
import { listFiles } from "@/lib/git/files";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { decomposerPrompt } from "@/lib/prompts/decomposer";
import { grouperPrompt } from "@/lib/prompts/grouper";
import { askForAnswer, type Question } from "../consult";
import { promptContext } from "../prompt-context";
import type { PhaseRunner, Work } from "../work";

const GROUP_LIMITS = { maxTurns: 15, minutes: 15, reasks: 1 };
const DECOMPOSE_LIMITS = { maxTurns: 30, minutes: 20 };

export const group: PhaseRunner<"group"> = async (work) => {
  const [context, files, { context: preamble, sections }] = await material(work, GROUP_LIMITS.maxTurns);
  return propose(work, {
    ...GROUP_LIMITS,
    prompt: grouperPrompt(context, { preamble, sections, files, feedback: work.phase.spec.feedback }),
    schema: groupingSchema,
    validate: (answer) => groupingErrors(manifestOf(work.state).sectionLengths, answer),
  });
};

export const decompose: PhaseRunner<"decompose"> = async (work) => {
  const [context, files, { sections }] = await material(work, DECOMPOSE_LIMITS.maxTurns);
  return propose(work, {
    ...DECOMPOSE_LIMITS,
    prompt: decomposerPrompt(context, { files, earlier: sections, feedback: work.phase.spec.feedback }),
    schema: decompositionSchema,
    validate: dependencyErrors,
  });
};

function material(work: Work, maxTurns: number) {
  return Promise.all([
    promptContext(work, maxTurns),
    listFiles(work.repository, work.state.run.baseCommit),
    inOrganisation(work.lease.orgId, (tx) => readSections(tx, work.lease.runId)),
  ]);
}

/** The run can do without this answer, so the lack of one is a result, and nothing for people to sort out. */
async function propose<Answer>(
  work: Work,
  question: Question<Answer>,
): Promise<{ type: "finished"; result: Proposal<Answer> } | Extract<Outcome, { type: "interrupted" }>> {
  const outcome = await askForAnswer(work, { commit: work.state.run.baseCommit, writable: false }, question);
  if (outcome.type === "finished") return { type: "finished", result: { answer: outcome.result } };
  const { interruption } = outcome;
  return interruption.type === "unreadable" ? { type: "finished", result: { unusable: interruption.detail } } : outcome;
}
