import { inReader } from "@/lib/briefs/in-reader";
import type { Split, SplitRequest } from "@/lib/contracts/briefs";
import { splitBrief } from "@/lib/core/briefs/split-brief";

/** Even the slowest Markdown of this length is parsed sooner than a process starts. */
const PARSED_IN_PLACE = 10_000;

export async function splitForRun(orgId: string, text: string, split: SplitRequest): Promise<Split | null> {
  if (split.mode === "never" && !split.cuts) return null;
  if (text.length <= PARSED_IN_PLACE) return splitBrief(text, split);
  return inReader(orgId, { name: "split", input: { text, split } });
}
