import { breakdownAnswerSchema } from "@/lib/contracts/answers/crew";
import { vendorSchema } from "@/lib/contracts/words";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import { crewOf } from "@/lib/core/workflows/crew/lookup";
import { breakdownErrors } from "@/lib/core/workflows/crew/ownership";
import type { Absence } from "@/lib/core/workflows/crew/state";
import { listFiles } from "@/lib/git/files";
import { breakdownPrompt } from "@/lib/prompts/crew/breakdown";
import { askForAnswer } from "../consult";
import { inProjectSession } from "../environment/project-session";
import { checkKey, preflight } from "../preflight";
import { promptContext } from "../prompt-context";
import { environmentAt, finished, type PhaseRunner } from "../work";

const LIMITS = { maxTurns: 20, minutes: 15 };

/** In a session like the agents' own, with their variables and with the toolchains of what is merged. */
export const preflightCrew: PhaseRunner<"preflight"> = async (work) => {
  const commit = work.state.run.headCommit;
  const environment = await environmentAt(work, commit);
  const order = { commit, environment, writable: true, criteriaFiles: work.criteriaFiles, kind: "agent" } as const;
  return inProjectSession(work, order, async (session) => {
    const absent: Absence[] = [];
    for (const vendor of vendorSchema.options) {
      const key = await checkKey(work, vendor);
      // Starting a CLI takes seconds, and is of no use without its key.
      const checks = key.ok ? (await preflight(work, session, vendor)).checks : [key];
      // An order to stop fails a check too, and says nothing of the vendor.
      work.signal.throwIfAborted();
      const failed = checks.find(({ ok }) => !ok);
      if (failed) absent.push({ vendor, why: failed.detail });
      await work.emit({ type: "notice", text: checks.map(({ detail }) => detail).join(" ") });
    }
    return finished({ absent });
  });
};

export const breakDown: PhaseRunner<"breakdown"> = async (work) => {
  const { state, phase, repository } = work;
  const attempt = attemptOf(state, phase);
  const { start } = crewOf(attempt);
  const [context, files] = await Promise.all([promptContext(work, LIMITS.maxTurns), listFiles(repository, start)]);
  const prompt = breakdownPrompt(context, taskOf(state, attempt), attempt, files);
  return askForAnswer(
    work,
    { commit: start, head: attempt.baseCommit, writable: false },
    { ...LIMITS, prompt, schema: breakdownAnswerSchema, validate: breakdownErrors },
  );
};
