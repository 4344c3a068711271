import type { Parent } from "./family";

/** The latest commit that no agent has had a hand in. A child's own base holds what earlier parts' agents wrote. */
export function trustedCommit(run: { baseCommit: string; parent: Pick<Parent, "baseCommit"> | null }): string {
  return (run.parent ?? run).baseCommit;
}
