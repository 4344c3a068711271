import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "./refusal";

export async function until(what: string, isSo: () => boolean | Promise<boolean>, seconds = 120): Promise<void> {
  const deadline = performance.now() + seconds * 1000;
  while (!(await isSo())) {
    if (performance.now() > deadline) throw new Refusal(`Gave up after waiting ${seconds} s for ${what}.`);
    await sleep(50);
  }
}
