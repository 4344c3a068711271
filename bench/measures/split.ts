import { splitBrief } from "@/lib/core/briefs/split-brief";
import type { Measure } from "../measure";
import { median, rounded } from "../support/statistics";

const [SMALL, LARGE] = [200_000, 2_000_000];
const ROUNDS = 7;

const PARAGRAPH = "A *total* is kept in `cents`, and is [never](#rounding) rounded twice. ".repeat(4) + "\n\n";

/** Each is repeated up to the length. */
const SHAPES: Record<string, string> = {
  specification: `## Sales\n\n${PARAGRAPH.repeat(6)}### Limits\n\n| a | b |\n| - | - |\n${"| 1 | 2 |\n".repeat(8)}\n${"- item\n".repeat(8)}\n~~~\n# code\n~~~\n\n`,
  "only paragraphs": PARAGRAPH,
  "one paragraph": "One more line of the same paragraph.\n",
  "one list": "- One more item of the same list.\n",
  "only headings": "## A heading with a few words\n\nText.\n\n",
  "unclosed marks": "*a [b <c `d _e ![f ".repeat(20) + "\n\n",
};

/** Both lengths are given the same amount of text in a round, so that both pay for collecting their garbage. */
function cpuMilliseconds(text: string): number {
  const repeats = LARGE / text.length;
  const before = process.cpuUsage();
  for (let done = 0; done < repeats; done++) splitBrief(text, { mode: "always" });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / repeats;
}

function timeAt(length: number, unit: string): number {
  const text = "".padEnd(length, unit);
  return median(Array.from({ length: ROUNDS }, () => cpuMilliseconds(text)));
}

export const split: Measure = {
  name: "split",
  title: "Splitting a brief of 2 MB ÷ one of 200 KB, at worst",
  method: `CPU time, as the median of ${ROUNDS} rounds, for each of several shapes of text.`,
  unit: "×",
  target: { atMost: 12 },
  take() {
    const shapes = Object.entries(SHAPES).map(([shape, unit]) => ({
      shape,
      small: timeAt(SMALL, unit),
      large: timeAt(LARGE, unit),
    }));
    return Promise.resolve({
      value: Math.max(...shapes.map(({ small, large }) => large / small)),
      detail: `${shapes.map(({ shape, small, large }) => `${shape}: ${rounded(small)} and ${rounded(large)} ms`).join("; ")}.`,
    });
  },
};
