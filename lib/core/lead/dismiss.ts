import { idsOf } from "../lookup";
import { cancelPhases } from "../phases/lifecycle";
import type { Step } from "../step";
import { markMessages } from "./chat";

/** Drops the decision that the lead is working on. The messages that it was reading go to the next one. */
export function dismissLead(step: Step, why: string): void {
  cancelPhases(step, ({ kind }) => kind === "lead", why);
  markMessages(step, idsOf(step.messages.filter(({ status }) => status === "read")), "queued");
  step.run.agenda.refusals = [];
}
