import type { PartStatus } from "@/lib/contracts/parts";
import { listed } from "../text";
import type { Family, Manifest, Part, PartOutline } from "./family";

const DELIVERED: PartStatus[] = ["verified", "unverified"];
const WITH_OPEN_RUN: PartStatus[] = ["active", "stuck", "queued"];

export function newPart(outline: PartOutline, index: number): Part {
  const unbegun = { runId: null, progress: null, summary: null, commit: null, result: null, interface: null };
  return { ...outline, ...unbegun, number: index + 1, status: "pending", runs: 0, turns: 0, follows: 0 };
}

export function newManifest(origin: Manifest["origin"], parts: PartOutline[], sectionLengths: number[]): Manifest {
  return { origin, notice: null, parts: parts.map(newPart), context: [], sectionLengths, approvers: [], answered: [] };
}

export function manifestOf({ run }: { run: Family & { id: string } }): Manifest {
  if (!run.manifest) throw new Error(`The run ${run.id} has no parts.`);
  return run.manifest;
}

export function partNumbered({ parts }: Manifest, number: number): Part {
  const part = parts[number - 1];
  if (!part) throw new Error(`There is no part ${number}.`);
  return part;
}

export function isDelivered({ status }: Pick<Part, "status">): boolean {
  return DELIVERED.includes(status);
}

export function hasOpenRun(part: Part): part is Part & { runId: string } {
  return WITH_OPEN_RUN.includes(part.status);
}

export function isReady(manifest: Manifest, { status, dependsOn }: Part): boolean {
  const needed = dependsOn.map((number) => partNumbered(manifest, number));
  return status === "pending" && needed.every((part) => isDelivered(part) || part.status === "left_out");
}

/** For each part, the stuck or stopped parts that keep it from starting, directly or through others. */
export function blockersOf({ parts }: Manifest): Map<number, number[]> {
  const blockers = new Map<number, number[]>();
  const troubled = parts.filter(({ status }) => status === "stuck" || status === "stopped").map(({ number }) => number);
  // A part depends only on earlier ones, so one pass is enough.
  for (const { number, status, dependsOn } of parts) {
    const found = dependsOn.flatMap((other) => (troubled.includes(other) ? other : (blockers.get(other) ?? [])));
    blockers.set(number, status === "pending" ? [...new Set(found)] : []);
  }
  return blockers;
}

export function heldBackBy(manifest: Manifest, { number }: Part): number[] {
  return [...blockersOf(manifest)].filter(([, blockers]) => blockers.includes(number)).map(([held]) => held);
}

export function nameOf({ number, title }: Pick<Part, "number" | "title">): string {
  return `Part ${number}, “${title}”,`;
}

/** "part 2", "parts 2 and 3". */
export function partsListed(numbers: number[]): string {
  return `${numbers.length === 1 ? "part" : "parts"} ${listed(numbers.map(String))}`;
}
