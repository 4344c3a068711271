import { BLOCK, type Seam } from "./outline";
import { sizeOf, type Stretch } from "./stretches";

/** No cut leaves less than this share of the size on either side of it. */
const SLIVER = 0.05;

/** The index of the first seam after `offset`. */
function firstAfter(seams: Seam[], offset: number): number {
  let [low, high] = [0, seams.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((seams[middle]?.offset ?? Infinity) > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The highest seam within reach, and of those the one that leaves the most even pieces. Failing that, the nearest. */
function bestSeam(seams: Seam[], stretch: Stretch, size: number): Seam | undefined {
  const start = stretch.seam.offset;
  const even = start + sizeOf(stretch) / Math.ceil(sizeOf(stretch) / size);
  const cost = ({ rank, offset }: Seam) => rank + Math.abs(offset - even) / size;
  let best: Seam | undefined;
  for (let index = firstAfter(seams, start + size * SLIVER); index < seams.length; index++) {
    const [seam, before] = [seams[index], seams[index - 1]];
    if (!seam || seam.offset > stretch.end - size * SLIVER || (best && seam.offset > start + size)) break;
    const strandsHeading = before !== undefined && before.rank < BLOCK && before.rank < seam.rank;
    if (!strandsHeading && (!best || cost(seam) < cost(best))) best = seam;
  }
  return best;
}

/** Pieces of at most `size`, except where a code block, a table or one line is longer than that. */
export function cutOversized(seams: Seam[], stretch: Stretch, size: number): Stretch[] {
  const pieces: Stretch[] = [];
  let rest = stretch;
  while (!rest.context && sizeOf(rest) > size) {
    const seam = bestSeam(seams, rest, size);
    if (!seam) break;
    pieces.push({ ...rest, end: seam.offset });
    rest = { ...rest, seam };
  }
  return [...pieces, rest];
}
