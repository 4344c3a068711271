import { posix } from "node:path";

export type TestOutcome = "passed" | "failed" | "skipped";

export interface TestResult {
  name: string;
  outcome: TestOutcome;
}

const CHECKOUT = "/workspace";

/** A path that a tool printed in `directory`, as the repository names it. */
export function repositoryPath(path: string, directory: string): string {
  const absolute = posix.resolve(CHECKOUT, directory, path.replace(/^file:\/\//, ""));
  return absolute.startsWith(`${CHECKOUT}/`) ? absolute.slice(CHECKOUT.length + 1) : absolute;
}
