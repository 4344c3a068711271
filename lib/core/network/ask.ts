import { ALLOW_AND_RETRY, type Denial } from "@/lib/contracts/network";
import { CANCEL_RUN, GO_ON_WITHOUT, TRY_AGAIN } from "../checkpoints/obstacle";
import { openOnce } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { endRun } from "../control/end-run";
import type { RunState } from "../state";
import type { Step } from "../step";
import type { Subject } from "../subject";
import { listed } from "../text";

/** People should read each host that they allow. Any others come up at the next try. */
const MAX_ASKED_ABOUT = 5;

const ADVICE: Record<Denial["cause"], string> = {
  not_allowed:
    "An admin can allow a host for this project. Every session can then reach it, and send it the project's code.",
  private:
    "Whoever runs Proofline can let projects allow a private address, by listing it in PROOFLINE_PRIVATE_HOSTS. Proofline's own database and queue can never be allowed.",
  token: "An admin can set a registry's token in the project's environment, under Private registries.",
};

/** Each once, and without those that people have chosen to go on without. */
export function undeclined({ run }: RunState, denials: Denial[]): Denial[] {
  const open = denials.filter(({ host }) => !run.agenda.declinedHosts.includes(host));
  return [...new Map(open.map((denial) => [denial.host, denial])).values()];
}

/** For a step that failed after `denials`. False, and nobody is asked, if people have declined them all. */
export function askAboutNetwork(step: Step, all: Denial[], detail: string, taskId: string | null = null): boolean {
  const denials = undeclined(step, all).slice(0, MAX_ASKED_ABOUT);
  if (denials.length === 0) return false;
  const advice = [...new Set(denials.map(({ cause }) => ADVICE[cause]))];
  openOnce(step, {
    type: "environment",
    subject: { kind: "network", denials, taskId },
    question: questionAbout(denials),
    context: [`No attempt was spent. ${advice.join(" ")}`, detail].join("\n\n"),
    options: [...(allowable(denials).length > 0 ? [ALLOW_AND_RETRY] : []), TRY_AGAIN, GO_ON_WITHOUT, CANCEL_RUN],
    // A plain approval takes the recommendation, and must allow nothing.
    recommendation: TRY_AGAIN,
  });
  return true;
}

export function allowable(denials: Denial[]): string[] {
  return denials.filter(({ cause }) => cause === "not_allowed").map(({ host }) => host);
}

function questionAbout(denials: Denial[]): string {
  const [refused, unauthorised] = [false, true].map((isToken) =>
    listed(denials.filter(({ cause }) => (cause === "token") === isToken).map(({ host }) => host)),
  );
  const what = [refused && `was refused a connection to ${refused}`, unauthorised && `got 401 from ${unauthorised}`];
  return `A step failed after it ${what.filter(Boolean).join(", and ")}.`;
}

/** The project's settings are changed by the operation that takes the answer. The held phase then goes on by itself. */
export function onNetworkAnswered(
  step: Step,
  { denials, taskId }: Extract<Subject, { kind: "network" }>,
  { option }: Reply,
): void {
  if (option === CANCEL_RUN) return endRun(step, "cancelled");
  const hosts = denials.map(({ host }) => host);
  if (option === GO_ON_WITHOUT) step.run.agenda.declinedHosts.push(...hosts);

  const guidance =
    option === GO_ON_WITHOUT
      ? `People decided that ${listed(hosts)} will stay out of reach. Do the task without.`
      : `People have looked into the access to ${listed(hosts)}. Try what failed once more.`;
  step.tasks.find(({ id }) => id === taskId)?.guidance.push(guidance);
}
