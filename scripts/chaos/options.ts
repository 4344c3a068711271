import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { messageOf, Refusal } from "../support/refusal";

const DEFAULT_FAULTS = 200;
const MAX_FAULTS = 10_000;
const MAX_SEED = 2 ** 32 - 1;
const USAGE = `Usage: npm run chaos -- [--faults COUNT, ${DEFAULT_FAULTS} by default] [--seed NUMBER]`;

export function readChaosOptions(args: string[]): { faults: number; seed: number } {
  try {
    const { values } = parseArgs({ args, options: { faults: { type: "string" }, seed: { type: "string" } } });
    return {
      faults: wholeNumber("--faults", values.faults, MAX_FAULTS) ?? DEFAULT_FAULTS,
      seed: wholeNumber("--seed", values.seed, MAX_SEED) ?? randomInt(MAX_SEED),
    };
  } catch (error) {
    throw new Refusal(`${messageOf(error)}\n${USAGE}`);
  }
}

function wholeNumber(flag: string, text: string | undefined, max: number): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) > max) throw new Error(`${flag} must be a whole number from 0 to ${max}.`);
  return Number(text);
}
