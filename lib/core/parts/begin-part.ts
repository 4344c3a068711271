import { idsOf } from "../lookup";
import { newRun } from "../new-run";
import type { Run } from "../state";
import { recordDecision, type Step } from "../step";
import { shortCommit } from "../text";
import { carryOver } from "./carry-over";
import type { Part } from "./family";
import { send } from "./letter";
import { isDelivered, manifestOf } from "./manifest";
import { copyCriteria, standingCriteria } from "./part-criteria";

/** Its id and branch come from its number, since a title may be anything, and the same as another's. */
export function beginPart(step: Step, part: Part): void {
  const manifest = manifestOf(step);
  part.runs += 1;
  const again = part.runs > 1 ? `-run-${part.runs}` : "";
  const suffix = `-part-${part.number}${again}`;
  const run = childRun(step, part, `${step.run.id}${suffix}`);

  copyCriteria(step, part, []);
  Object.assign(part, {
    status: "active",
    runId: run.id,
    turns: 1,
    follows: manifest.parts.filter(isDelivered).length,
    summary: null,
    progress: { status: "running", sentence: "Its run is starting." },
  } satisfies Partial<Part>);
  const reason = `It is the first that nothing holds back. It starts from ${shortCommit(run.baseCommit)}.`;
  recordDecision(step, {
    by: "rule",
    who: null,
    trigger: null,
    summary: `Start part ${part.number}`,
    reason,
    refusal: null,
  });

  const texts = { sections: part.sections, context: manifest.context, carryOver: carryOver(manifest, part) };
  send(step, run.id, { type: "parent.begin", birth: { run, branchSuffix: suffix, ...texts } });
}

/** It has all of its parent's choices, and knows what people have said so far. */
function childRun(step: Step, { number, title }: Part, id: string): Run {
  const { approvers, answered } = manifestOf(step);
  const run = newRun({ ...step.run, id, title, baseCommit: step.run.headCommit });
  const { answers, declinedHosts } = step.run.agenda;
  const inherited = idsOf(standingCriteria(step));
  return {
    ...run,
    splitMode: "never",
    parent: {
      runId: step.run.id,
      baseCommit: step.run.baseCommit,
      part: number,
      turns: 1,
      turnsReturned: 0,
      approvers,
      inherited,
      checked: null,
    },
    interview: answered.length > 0 ? { open: [], hidden: [], unknown: [], questions: [], answered, round: 0 } : null,
    agenda: { ...run.agenda, answers, declinedHosts },
  };
}
