import type { PhaseKind } from "@/lib/contracts/words";
import type { Outcome } from "@/lib/core/phase";
import { combine, integrate } from "./crew/combine";
import { breakDown, preflightCrew } from "./crew/launch";
import { workInCrew } from "./crew/member";
import { assess } from "./kinds/assess";
import { writeCriteria } from "./kinds/criteria";
import { deliver, reverify } from "./kinds/deliver";
import { execute } from "./kinds/execute";
import { checkCandidate, merge } from "./kinds/gate";
import { gather, triage } from "./kinds/intake";
import { askLead } from "./kinds/lead";
import { makePlan } from "./kinds/plan";
import { propose } from "./kinds/propose";
import { recheck, runBaseline, verify } from "./kinds/prove";
import { review } from "./kinds/review";
import { tryout } from "./kinds/tryout";
import { join } from "./parts/join";
import { decompose, group } from "./parts/propose";
import { clarify, reviewPeers } from "./peer-review/review";
import { applyDiffs } from "./pipeline/apply";
import { playRole } from "./pipeline/role";
import type { PhaseRunner, Work } from "./work";
import { timePhase } from "./observe-phase";

const RUNNERS: { [Kind in PhaseKind]: PhaseRunner<Kind> } = {
  triage,
  gather,
  criteria: writeCriteria,
  group,
  decompose,
  join,
  baseline: runBaseline,
  plan: makePlan,
  lead: askLead,
  execute,
  preflight: preflightCrew,
  breakdown: breakDown,
  crew: workInCrew,
  peer_review: reviewPeers,
  clarify,
  combine,
  integrate,
  role: playRole,
  apply: applyDiffs,
  recheck,
  review,
  checks: checkCandidate,
  security: review,
  merge,
  tryout,
  propose,
  verify,
  assess,
  reverify,
  deliver,
};

export function doWork<Kind extends PhaseKind>(work: Work<Kind>): Promise<Outcome<Kind>> {
  return timePhase(work.phase.kind, () => RUNNERS[work.phase.kind](work));
}
