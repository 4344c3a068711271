import { SEAT_NAMES } from "@/lib/contracts/crew";
import { attemptOf, taskOf } from "../../lookup";
import type { Candidate, Phase, PhaseResults, PhaseSpecs } from "../../phase";
import { makeLatestAuthor } from "../../phases/authors";
import { endPhase, startPhase } from "../../phases/lifecycle";
import { blockAttempt } from "../../recovery/blocked";
import { failAttempt } from "../../recovery/ladder";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { counted, listed } from "../../text";
import { findingsOf } from "../peer-review/verdicts";
import { offerCandidate } from "../solo/executed";
import { PARTS } from "./line-up";
import { crewOf, memberOf, takerOf } from "./lookup";
import type { Member } from "./state";

const MAX_INTEGRATIONS = 2;

export function startCombining(step: Step, attempt: Attempt): void {
  const crew = crewOf(attempt);
  Object.assign(crew, { stage: "combining", reviewAt: null, integrationNotes: [] });
  const commits = crew.members.map(({ snapshot }) => snapshot?.commit ?? crew.start);
  startPhase(step, "combine", { commits }, { attempt });
}

export function onCrewCombined(step: Step, phase: Phase<"combine">, result: PhaseResults["combine"]): void {
  const { candidate, conflicts } = result;
  const attempt = attemptOf(step, phase);
  if (conflicts.length === 0) {
    endPhase(step, phase, "passed", `Combined ${counted(candidate.files.length, "file")} without a conflict`);
    return conclude(step, attempt, candidate);
  }
  endPhase(step, phase, "passed", `Conflicts in ${listed(conflicts)}, which go to an integrator`);
  startIntegrator(step, attempt, { merged: candidate.commit, from: candidate.commit, conflicts, tries: 1 });
}

function startIntegrator(step: Step, attempt: Attempt, spec: PhaseSpecs["integrate"]): void {
  const vendor = takerOf(step, attempt, "implementation");
  const agent = { role: "integrator", duty: "writes", tier: attempt.tier, vendor } as const;
  startPhase(step, "integrate", spec, { attempt, agent });
}

export function onIntegrated(step: Step, phase: Phase<"integrate">, result: PhaseResults["integrate"]): void {
  const { candidate, unresolved, undone, strayed } = result;
  const { spec } = phase;
  const attempt = attemptOf(step, phase);
  const { integrationNotes: notes } = crewOf(attempt);
  if (undone.length > 0)
    notes.push(`The integrator changed ${listed(undone)}, where nothing conflicted. The engine undid that.`);

  if (unresolved.length > 0) {
    const summary = `Left conflict markers in ${listed(unresolved)}`;
    endPhase(step, phase, "failed", summary);
    if (spec.tries < MAX_INTEGRATIONS)
      return startIntegrator(step, attempt, { ...spec, from: candidate.commit, tries: spec.tries + 1 });
    takeCandidate(step, attempt, candidate);
    const findings = [`${summary}. Whoever owns those files must resolve them first.`];
    return failAttempt(step, attempt, {
      source: "executor",
      summary: "The crew's changes could not be combined",
      findings,
    });
  }

  if (strayed.length > 0)
    notes.push(`In ${listed(strayed)}, the integrator also changed lines outside the conflicts. Those changes stand.`);
  endPhase(step, phase, "passed", [`Resolved the conflicts in ${listed(spec.conflicts)}.`, ...notes].join(" "));
  notes.unshift(`The agents' changes conflicted in ${listed(spec.conflicts)}, and no peer has read the resolution.`);
  conclude(step, attempt, candidate);
}

const accountOf = ({ part, answer }: Member): string => `${SEAT_NAMES[part]}: ${answer?.summary}`;

function takeCandidate(step: Step, attempt: Attempt, candidate: Candidate): void {
  const crew = crewOf(attempt);
  const leftOut = new Set([...crew.members.flatMap((member) => member.leftOut), ...candidate.leftOut]);
  crew.stage = "done";
  attempt.candidate = { ...candidate, leftOut: [...leftOut] };
  attempt.summary = crew.members.map(accountOf).join("\n\n");
  attempt.vendor = memberOf(attempt, "implementation").vendor;
  makeLatestAuthor(taskOf(step, attempt), attempt.vendor);
}

function conclude(step: Step, attempt: Attempt, candidate: Candidate): void {
  takeCandidate(step, attempt, candidate);
  const { members } = crewOf(attempt);
  const blocked = members.filter(({ status }) => status === "blocked");
  if (blocked[0]?.answer)
    return blockAttempt(step, attempt, { ...blocked[0].answer, summary: blocked.map(accountOf).join("\n\n") });

  const unfinished = members.filter(({ status }) => status === "unfinished");
  if (unfinished.length > 0) {
    const findings = unfinished.map(accountOf);
    return failAttempt(step, attempt, { source: "executor", summary: "The crew did not finish", findings });
  }

  const { decision, reviews = [] } = attempt.peerReviews.cycles.at(-1) ?? {};
  if (decision === "continue") return offerCandidate(step, attempt);
  const findings = reviews
    .filter(({ verdict }) => verdict === "concerns")
    .flatMap((review) => findingsOf(review, PARTS))
    .map(({ to, text }) => `${SEAT_NAMES[to]}. ${text}`);
  failAttempt(step, attempt, { source: "executor", summary: "Its peer reviewers kept having concerns", findings });
}
