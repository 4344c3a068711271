import { type PlannerAnswer, plannerAnswerSchema } from "@/lib/contracts/answers/planner";
import { planErrors } from "@/lib/core/planning/validate-plan";
import { readLearnings } from "@/lib/engine/assignment";
import { listFiles } from "@/lib/git/files";
import { plannerPrompt } from "@/lib/prompts/planner";
import { askForAnswer } from "../consult";
import { promptContext } from "../prompt-context";
import { finished, type PhaseRunner } from "../work";

const LIMITS = { maxTurns: 40, minutes: 30 };

export const makePlan: PhaseRunner<"plan"> = async (work) => {
  const { state, phase, brief } = work;
  const commit = state.run.headCommit;
  const [context, files, learnings] = await Promise.all([
    promptContext(work, LIMITS.maxTurns),
    listFiles(work.repository, commit),
    readLearnings(work.lease, work.project.type, [...phase.spec.directions, brief].join("\n")),
  ]);

  const prompt = plannerPrompt(context, phase.spec, { files, learnings });
  const validate = (plan: PlannerAnswer) => planErrors(state, plan);
  const outcome = await askForAnswer(
    work,
    { commit, writable: false },
    { ...LIMITS, prompt, schema: plannerAnswerSchema, validate },
  );
  if (outcome.type !== "finished") return outcome;

  const answer = outcome.result;
  const expected = new Set(answer.milestones.flatMap(({ tasks }) => tasks.flatMap((task) => task.expected_files)));
  return finished({
    answer,
    existingFiles: files.filter((path) => expected.has(path)),
    emptyRepository: files.length === 0,
  });
};
