// What the web app asks of a brief's Markdown. Some shapes of it take four times as long for twice the text.
import type { Split, SplitRequest } from "@/lib/contracts/briefs";
import { mayHoldReferences, type Reference, referencesIn } from "@/lib/core/briefs/references";
import { splitBrief } from "@/lib/core/briefs/split-brief";
import { inReader } from "./in-reader";

/** Even the slowest shape of this length is parsed sooner than a process starts. */
const PARSED_IN_PLACE = 3000;

export async function splitForRun(orgId: string, text: string, split: SplitRequest): Promise<Split | null> {
  if (split.mode === "never" && !split.cuts) return null;
  if (text.length <= PARSED_IN_PLACE) return splitBrief(text, split);
  return inReader(orgId, { name: "split", input: { text, split } });
}

export async function findReferences(orgId: string, text: string): Promise<Reference[]> {
  if (text.length <= PARSED_IN_PLACE || !mayHoldReferences(text)) return referencesIn(text);
  return inReader(orgId, { name: "references", input: text });
}
