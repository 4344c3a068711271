import { flatLeadAnswerSchema, leadAnswerSchema } from "@/lib/contracts/answers/lead";
import { isFromPeople } from "@/lib/core/lead/legality";
import { readLearnings, readRecentPast } from "@/lib/engine/assignment";
import { recentCommits } from "@/lib/git/commits";
import { leadPrompt } from "@/lib/prompts/lead";
import { askForAnswer } from "../consult";
import { promptContext } from "../prompt-context";
import type { PhaseRunner } from "../work";

/** The core asks again itself, with the state as it then is. */
const LIMITS = { maxTurns: 15, minutes: 10, reasks: 0 };

export const askLead: PhaseRunner<"lead"> = async (work) => {
  const {
    state,
    lease,
    project,
    phase: { spec },
  } = work;
  const commit = state.run.headCommit;
  const task = state.tasks.find(({ id }) => id === spec.taskId);
  const [context, commits, past, learnings] = await Promise.all([
    promptContext(work, LIMITS.maxTurns),
    recentCommits(work.repository, commit, 5),
    readRecentPast(lease, { phases: 6, messages: isFromPeople(spec) ? 12 : 0 }),
    readLearnings(lease, project.type, [task?.title, task?.description, work.brief].join("\n")),
  ]);

  const prompt = leadPrompt(context, {
    spec,
    project,
    commits: commits.map(({ subject }) => subject),
    ...past,
    learnings,
  });
  return askForAnswer(
    work,
    { commit, writable: false },
    { ...LIMITS, prompt, schema: leadAnswerSchema, outputSchema: flatLeadAnswerSchema },
  );
};
