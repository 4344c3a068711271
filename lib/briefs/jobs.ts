import type { BriefFile, BriefPreview, Split, SplitRequest } from "@/lib/contracts/briefs";
import type { ErrorCode } from "@/lib/contracts/errors";
import { type Reference, referencesIn } from "@/lib/core/briefs/references";
import { previewSplit, splitBrief } from "@/lib/core/briefs/split-brief";
import { readFile, type SavedFile } from "./read-file";

interface Signatures {
  read: { input: SavedFile; result: BriefFile };
  preview: { input: { file: SavedFile; split: SplitRequest }; result: BriefPreview };
  references: { input: string; result: Reference[] };
  split: { input: { text: string; split: SplitRequest }; result: Split | null };
}

export type JobName = keyof Signatures;
export type JobResult<Name extends JobName> = Signatures[Name]["result"];

export interface Job<Name extends JobName = JobName> {
  name: Name;
  input: Signatures[Name]["input"];
}

export type Reply<Name extends JobName = JobName> =
  { result: JobResult<Name> } | { refusal: { code: ErrorCode; message: string } };

const JOBS: { [Name in JobName]: (input: Job<Name>["input"]) => Promise<JobResult<Name>> } = {
  read: readFile,
  async preview({ file, split }) {
    const read = await readFile(file);
    const preview = previewSplit(read.text, split);
    return { ...read, ...preview, warnings: [...read.warnings, ...preview.warnings] };
  },
  references: (text) => Promise.resolve(referencesIn(text)),
  split: ({ text, split }) => Promise.resolve(splitBrief(text, split)),
};

/** All that the reader's process does. */
export function doJob<Name extends JobName>({ name, input }: Job<Name>): Promise<JobResult<Name>> {
  return JOBS[name](input);
}
