import { clarificationSchema, type PeerReviewAnswer, peerReviewAnswerSchema } from "@/lib/contracts/answers/crew";
import type { Seat } from "@/lib/contracts/crew";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import { PARTS } from "@/lib/core/workflows/crew/line-up";
import { owns } from "@/lib/core/workflows/crew/ownership";
import { mustBeInCycle } from "@/lib/core/workflows/peer-review/lookup";
import { changedPaths, diffText } from "@/lib/git/diffs";
import { pinObject } from "@/lib/git/pins";
import { clarificationPrompt } from "@/lib/prompts/clarification";
import { peerReviewerPrompt, type PeerSituation, type WorkUnderReview } from "@/lib/prompts/peer-reviewer";
import { askForAnswer } from "../consult";
import { DIFF_LIMIT, promptContext } from "../prompt-context";
import { type Checkout, finished, type PhaseRunner, type Work } from "../work";
import { mergeAll, untouchedFiles } from "./snapshot";

const LIMITS = { maxTurns: 20, minutes: 10 };

export const reviewPeers: PhaseRunner<"peer_review"> = async (work) => {
  const { of } = work.phase.spec;
  const [context, { situation, checkout }] = await Promise.all([
    promptContext(work, LIMITS.maxTurns),
    snapshotOf(work),
  ]);
  const untouched = await untouchedFiles(work, checkout.head);
  const works = await Promise.all(of.map((seat) => workOf(work, situation, seat, untouched)));

  const outcome = await askForAnswer(work, checkout, {
    ...LIMITS,
    prompt: peerReviewerPrompt(context, situation, works),
    schema: peerReviewAnswerSchema,
    approves: ({ verdict }: PeerReviewAnswer) => verdict === "approved",
  });
  // The agents are frozen meanwhile, so this asks nobody for help. It just counts as no approval.
  return outcome.type === "interrupted" && outcome.interruption.type === "unreadable"
    ? finished({ verdict: null, summary: outcome.interruption.detail, findings: [] })
    : outcome;
};

export const clarify: PhaseRunner<"clarify"> = async (work) => {
  const { suggestion } = work.phase.spec;
  const [context, { situation, checkout }] = await Promise.all([
    promptContext(work, LIMITS.maxTurns),
    snapshotOf(work),
  ]);
  const prompt = clarificationPrompt(context, situation, suggestion);
  const outcome = await askForAnswer(work, checkout, { ...LIMITS, prompt, schema: clarificationSchema });
  return outcome.type === "interrupted" && outcome.interruption.type === "unreadable"
    ? finished({ ...suggestion, reasoning: "The lead gave no usable answer, so the findings stand as they are." })
    : outcome;
};

async function snapshotOf(work: Work): Promise<{ situation: PeerSituation; checkout: Checkout & { head: string } }> {
  const attempt = attemptOf(work.state, work.phase);
  const cycle = mustBeInCycle(attempt);
  const { executor } = cycle.commits;
  const head = executor === undefined && attempt.crew ? attempt.crew.start : attempt.baseCommit;
  const { commit, conflicts } = executor
    ? { commit: executor, conflicts: [] }
    : await mergeAll(
        work.repository,
        PARTS.flatMap((part) => cycle.commits[part] ?? []),
      );
  await pinObject(work.repository, work.lease.runId, commit);
  return {
    situation: { task: taskOf(work.state, attempt), attempt, cycle, conflicts },
    checkout: { commit, head, writable: false },
  };
}

async function workOf(
  { repository, phase }: Work<"peer_review">,
  { attempt, cycle }: PeerSituation,
  seat: Seat,
  untouched: string,
): Promise<WorkUnderReview> {
  const commit = cycle.commits[seat] ?? untouched;
  const assignment = attempt.crew?.members.find(({ part }) => part === seat)?.assignment;
  const [diff, paths] = await Promise.all([
    diffText(repository, untouched, commit, DIFF_LIMIT / phase.spec.of.length),
    changedPaths(repository, untouched, commit),
  ]);
  return { seat, diff, notOwned: assignment ? paths.filter((path) => !owns(assignment, path)) : [] };
}
