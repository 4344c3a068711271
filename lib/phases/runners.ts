import type { PhaseKind } from "@/lib/contracts/words";
import type { Outcome } from "@/lib/core/phase";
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
import type { PhaseRunner, Work } from "./work";

const RUNNERS: { [Kind in PhaseKind]: PhaseRunner<Kind> } = {
  triage,
  gather,
  criteria: writeCriteria,
  baseline: runBaseline,
  plan: makePlan,
  lead: askLead,
  execute,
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
  return RUNNERS[work.phase.kind](work);
}
