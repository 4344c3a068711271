import type { Role } from "@/lib/contracts/pipelines";
import { sectionsOf } from "../../../briefs/sections";
import type { Shard } from "../state";
import { isUnder, pathsNamedIn, type Shardable } from "./paths";

const wholeTask = (): Shard => ({ sections: [], paths: [] });

/** The sections that a narrowed task has left for later are no shard's. */
export function wantedText({ description, narrowedTo }: Shardable): string {
  return narrowedTo ?? description;
}

/** At most one for each instance. A task with nothing to divide goes whole to a single one. */
export function shardsOf(task: Shardable, { shard, instances }: Pick<Role, "shard" | "instances">): Shard[] {
  if (shard === "none") return Array.from({ length: instances }, wholeTask);
  const shards = shard === "headings" ? byHeadings(task, instances) : byFiles(task, instances);
  return shards.length > 0 ? shards : [wholeTask()];
}

/** The longest section goes first, each to the shard that has least so far. */
function byHeadings(task: Shardable, instances: number): Shard[] {
  const { preamble, sections } = sectionsOf(wantedText(task));
  let end = preamble.length;
  const spans = sections.map(({ title, text }) => ({ title, start: end, end: (end += text.length) }));
  const lengthOf = (span: (typeof spans)[number]) => span.end - span.start;

  const piles = Array.from({ length: Math.min(instances, spans.length) }, () => ({
    size: 0,
    spans: spans.slice(0, 0),
  }));
  for (const span of spans.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    const smallest = piles.reduce((least, pile) => (pile.size < least.size ? pile : least));
    smallest.size += lengthOf(span);
    smallest.spans.push(span);
  }
  return piles
    .map((pile) => ({ sections: pile.spans.toSorted((a, b) => a.start - b.start), paths: [] }))
    .toSorted((a, b) => (a.sections[0]?.start ?? 0) - (b.sections[0]?.start ?? 0));
}

/** A path stays with the folder that holds it, so that no file has two owners, and neighbours stay together. */
function byFiles(task: Shardable, instances: number): Shard[] {
  const paths = pathsNamedIn(task);
  // In their order a folder comes before all that is in it.
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    // The text may call `src/a.ts` just `a.ts`, which must not get an instance to itself.
    const short = !path.includes("/") && !task.expectedFiles.includes(path);
    const meant = paths.find((other) => short && other.endsWith(`/${path}`)) ?? path;
    const outermost = paths.find((other) => isUnder(meant, other)) ?? meant;
    groups.set(outermost, [...(groups.get(outermost) ?? []), path]);
  }

  const count = Math.min(instances, groups.size);
  const cut = (index: number) => Math.ceil((index * groups.size) / count);
  return Array.from({ length: count }, (_, index) => ({
    sections: [],
    paths: [...groups.values()].slice(cut(index), cut(index + 1)).flat(),
  }));
}
