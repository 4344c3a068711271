import { workflowSchema } from "@/lib/contracts/words";
import { checkInvariants } from "./invariants";
import { serialsServed } from "./model";
import type { ChaosResult } from "./run-chaos";
import { type Fault, FAULT_KINDS } from "./schedule";

const RECOVERY_SECONDS = 30;
const BREACHES_SHOWN = 10;

export async function reportOn(result: ChaosResult, schedule: Fault[]): Promise<{ text: string; held: boolean }> {
  const { runs, recoveries, model } = result;
  const invariants = Object.entries({
    ...(await checkInvariants(result)),
    [`A run works again within ${RECOVERY_SECONDS} s of a worker's death`]: recoveries
      .filter((seconds) => seconds > RECOVERY_SECONDS)
      .map((seconds) => `One took ${seconds.toFixed(1)} s.`),
  });
  const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
  const tally = (all: string[], kinds: string[]) =>
    `${all.length} (${kinds.map((kind) => `${all.filter((one) => one === kind).length} ${kind}`).join(", ")})`;

  const lines = [
    `Faults: ${tally(
      schedule.map(({ kind }) => kind),
      FAULT_KINDS,
    )}`,
    `Runs: ${tally(
      runs.map(({ view }) => view.workflow),
      workflowSchema.options,
    )}`,
    `Tasks: ${sum(runs.map(({ view }) => view.tasks.length))}`,
    `Events: ${sum(runs.map(({ heard }) => heard.length))}`,
    `Model requests: ${serialsServed(model).length}`,
    `Leases that ran out: ${recoveries.length}, with the run working again after ${Math.max(0, ...recoveries).toFixed(1)} s at worst`,
    `"Try again" after a phase lost three workers in a row: ${sum(runs.map(({ triesAgain }) => triesAgain))}`,
    "",
    ...invariants.flatMap(([name, breaches]) => [
      `${breaches.length === 0 ? "ok    " : "BROKEN"} ${name}`,
      ...breaches.slice(0, BREACHES_SHOWN).map((breach) => `         ${breach}`),
    ]),
  ];
  return { text: lines.join("\n"), held: invariants.every(([, breaches]) => breaches.length === 0) };
}
