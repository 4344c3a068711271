import type { Cut } from "@/lib/contracts/briefs";
import type { Outline } from "@/lib/core/briefs/outline";

/** When a part's first section becomes context, the rest of that part stays a part. */
export function withRole(cuts: Cut[], line: number, role: Cut["role"]): Cut[] {
  const work = cuts.filter((cut) => cut.role !== "context");
  const at = work.findIndex((cut) => cut.line === line && cut.role === "part");
  const heir = role === "context" && at >= 0 ? work[at + 1] : undefined;
  return cuts.map((cut) => {
    if (cut.line === line) return { ...cut, role };
    return cut === heir ? { ...cut, role: "part" } : cut;
  });
}

export function withTitle(cuts: Cut[], line: number, title: string): Cut[] {
  return cuts.map((cut) => (cut.line === line ? { ...cut, title } : cut));
}

export function withCutAt(cuts: Cut[], line: number): Cut[] {
  return [...cuts, { line, role: "part" } as const].sort((a, b) => a.line - b.line);
}

/** Cuts keep their place in the text while it is edited. Null once none is left but the first. */
export function following(before: string, after: string, cuts: Cut[]): Cut[] | null {
  const [old, edited] = [before.split("\n"), after.split("\n")];
  const shared = Math.min(old.length, edited.length);
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === edited[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === edited.at(-1 - tail)) tail++;

  const kept = cuts.flatMap((cut) => {
    if (cut.line === 1) return cut;
    if (cut.line > old.length - tail) return { ...cut, line: cut.line + edited.length - old.length };
    // The first line that differs is the one being typed in, unless the edit removed it whole.
    return cut.line <= Math.min(head + 1, edited.length - tail) ? cut : [];
  });
  const distinct = kept.filter((cut, index) => cut.line !== kept[index + 1]?.line);
  return distinct.length > 1 ? distinct : null;
}

/** Without those that an edit has left where the text cannot be cut. */
export function fitting({ seams }: Outline, cuts: Cut[]): Cut[] {
  const lines = new Set(seams.map(({ line }) => line));
  return cuts.filter(({ line }) => lines.has(line));
}
