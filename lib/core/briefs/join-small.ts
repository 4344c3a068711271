import type { SplitSettings } from "@/lib/contracts/briefs";
import { sizeOf, type Stretch } from "./stretches";

/** The stretches of one part. */
type Group = Stretch[];

type Joins = (group: Group, next: Stretch) => boolean;

const NEVER_JOINED_WHEN_ALWAYS = 8000;
/** Small is less than this share: of the size, or under `always` of a short brief, which must still come apart. */
const SMALL = 0.25;

const sizeOfAll = (group: Group) => group.reduce((sum, stretch) => sum + sizeOf(stretch), 0);

function joinsWhenAlways(work: Stretch[], { size }: SplitSettings): Joins {
  const small = Math.min(NEVER_JOINED_WHEN_ALWAYS, sizeOfAll(work) * SMALL);
  return (group, next) => Math.max(sizeOfAll(group), sizeOf(next)) < small && sizeOfAll([...group, next]) <= size;
}

/** Aims at the fewest even parts, none of which `auto` would split again. */
function joinsWhenAuto(work: Stretch[], { size, headings }: SplitSettings): Joins {
  const total = sizeOfAll(work);
  const evenSize = total / Math.max(2, Math.ceil(total / size));
  const evenCount = work.length / Math.ceil(work.length / headings);
  return (group, next) => {
    const [sofar, more] = [sizeOfAll(group), sizeOf(next)];
    return Math.min(sofar, more) < size * SMALL && sofar + more <= size && sofar < evenSize && group.length < evenCount;
  };
}

export function joinSmall(work: Stretch[], settings: SplitSettings): Group[] {
  const joins = (settings.mode === "always" ? joinsWhenAlways : joinsWhenAuto)(work, settings);
  const groups: Group[] = [];
  for (const stretch of work) {
    const last = groups.at(-1);
    if (last && joins(last, stretch)) last.push(stretch);
    else groups.push([stretch]);
  }
  return groups;
}

/** Joins the smallest neighbours until `most` groups are left. A large section is touched only when no others fit `size`. */
export function joinDownTo(most: number, groups: Group[], size: number): Group[] {
  let result = groups;
  while (result.length > most) {
    const sizes = result.map(sizeOfAll);
    const isSmall = result.map((group) => group.every((stretch) => sizeOf(stretch) < NEVER_JOINED_WHEN_ALWAYS));
    const pairs = sizes.slice(1).map((next, index) => next + (sizes[index] ?? 0));
    const smallPairs = pairs.map((sum, index) =>
      sum <= size && isSmall[index] && isSmall[index + 1] ? sum : Infinity,
    );
    const choice = smallPairs.some(Number.isFinite) ? smallPairs : pairs;
    const at = choice.indexOf(Math.min(...choice));
    result = result.toSpliced(at, 2, result.slice(at, at + 2).flat());
  }
  return result;
}
