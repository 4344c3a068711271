import type { SessionEvent } from "@/lib/contracts/events";
import type { Denial } from "@/lib/contracts/network";
import { describeFailure } from "../checks/shortfall";
import { hasEnded } from "../lookup";
import type { CheckResult, Outcome, PhaseResults } from "../phase";
import type { RunState } from "../state";
import { undeclined } from "./ask";
import { hostOf } from "./hosts";

const MAX_DESCRIBED = 3;
const UNAUTHORISED = /^.*(\bE401\b|ERR_PNPM_FETCH_401|401 Unauthorized|YN0041|^error: GET \S+ - 401$).*$/gm;
const AGENT = "agent";

type Named = Pick<CheckResult, "kind" | "criterionId" | "command">;

/** What was refused to a phase's agent, and to each of its checks in a run that did not pass. */
interface Refusals {
  note(event: SessionEvent): void;
  of(who: Named | typeof AGENT): Denial[];
}

/** A check that passes may be refused something that it does not need, such as telemetry. That explains no other. */
export function trackRefusals(): Refusals {
  const kept = new Map<string, Denial[]>();
  const keyOf = (who: Named | typeof AGENT) =>
    who === AGENT ? AGENT : JSON.stringify([who.kind, who.criterionId, who.command]);
  const keep = (key: string, denials: Denial[]) => kept.set(key, [...(kept.get(key) ?? []), ...denials]);
  let check: { key: string; denials: Denial[] } | null = null;
  let hasAgent = false;

  return {
    note(event) {
      if (event.type === "session.started") hasAgent = true;
      if (event.type === "check.started") check = { key: keyOf(event), denials: [] };
      if (event.type === "host.refused") {
        const denial = { host: event.host, cause: event.cause };
        if (check) check.denials.push(denial);
        else if (hasAgent) keep(AGENT, [denial]);
      }
      if (event.type === "check.ended") {
        if (check && event.verdict !== "pass") keep(check.key, check.denials);
        check = null;
      }
    },
    of: (who) => kept.get(keyOf(who)) ?? [],
  };
}

/** A step that failed after a refusal has not shown that the work is wrong. It is done again once people have looked. */
export function allowingForRefusals(state: RunState, outcome: Outcome, refusals: Refusals): Outcome {
  if (outcome.type !== "finished" || hasEnded(state)) return outcome;
  const { result } = outcome;

  if ("checks" in result) {
    const failed = result.checks.filter(({ verdict }) => verdict !== "pass");
    const behind = (check: CheckResult) => undeclined(state, denialsOf(check, refusals.of(check)));
    const excused = failed.filter((check) => behind(check).length > 0);
    const findings = excused.slice(0, MAX_DESCRIBED).map((check) => describeFailure(check));
    const interruption = { type: "network", denials: excused.flatMap(behind), detail: findings.join("\n\n") } as const;
    return excused.length > 0 ? { type: "interrupted", interruption, snapshot: null } : outcome;
  }

  if (!isExecution(result) && !isRole(result)) return outcome;
  const [detail, denials] = [complaintIn(result), undeclined(state, refusals.of(AGENT))];
  if (detail === null || denials.length === 0) return outcome;
  return { type: "interrupted", interruption: { type: "network", denials, detail }, snapshot: result.snapshot };
}

function isExecution(result: object): result is PhaseResults["execute"] {
  return "ending" in result && "candidate" in result && "snapshot" in result;
}

function isRole(result: object): result is PhaseResults["role"] {
  return "answer" in result && "diff" in result;
}

/** Null for an executor that saw no obstacle: its files meet the gate, whose own refusals count. */
function complaintIn(result: PhaseResults["execute" | "role"]): string | null {
  if (isRole(result)) return result.answer?.status === "blocked" ? result.answer.summary : null;
  const { ending } = result;
  if (ending.type !== "answered") return ending.type === "gave_up" ? ending.detail : null;
  return ending.answer.status === "blocked" ? ending.answer.summary : null;
}

/** The proxy cannot read the answers of a registry for which it has no token, so there the installer's word counts. */
function denialsOf({ kind, output }: CheckResult, seen: Denial[]): Denial[] {
  const complaints = kind === "install" ? output.match(UNAUTHORISED) : null;
  if (!complaints || seen.some(({ cause }) => cause === "token")) return seen;
  const address = /https?:\/\/[\w.:-]+/.exec(complaints.join("\n"))?.[0] ?? "";
  return [...seen, { host: URL.canParse(address) ? hostOf(new URL(address)) : "a package registry", cause: "token" }];
}
