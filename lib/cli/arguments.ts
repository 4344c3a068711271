import { Argument, InvalidArgumentError, Option } from "commander";

export interface Format {
  json?: boolean;
}

export function jsonOption(): Option {
  return new Option("--json", "print JSON in place of text");
}

export function runArgument(name: "<run>" | "[run]" = "<run>"): Argument {
  return new Argument(name, "a run's id, or the address of its page").argParser((given) => {
    const id = /^(?:https?:\/\/[^/]+\/runs\/)?([\w-]+)(?:[/?#].*)?$/.exec(given)?.[1];
    if (!id) throw new InvalidArgumentError("`proofline status` lists the runs with their ids.");
    return id;
  });
}

export function numberWithin(least: number, most: number): (given: string) => number {
  return (given) => {
    const number = given.trim() === "" ? NaN : Number(given);
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export const dollars = numberWithin(0.01, 1_000_000);
