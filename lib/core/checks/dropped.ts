import { MAX_PROJECT_CHECKS, type ProjectCheck } from "@/lib/contracts/projects";
import { counted, listed } from "../text";

const MAX_NAMED = 8;

export const DROPPED = `Not run: a project has ${MAX_PROJECT_CHECKS} checks at most, and this one is past that.`;

export function describeDropped(dropped: ProjectCheck[]): string {
  const named = dropped.slice(0, MAX_NAMED).map(({ kind, directory }) => `${kind} in ${directory ?? "the root"}`);
  const rest = dropped.length > MAX_NAMED ? [`${dropped.length - MAX_NAMED} more`] : [];
  return `A project has ${MAX_PROJECT_CHECKS} checks at most, so ${counted(dropped.length, "detected check")} will not run: ${listed([...named, ...rest])}. Set the project's own checks, where one command can cover several folders.`;
}
