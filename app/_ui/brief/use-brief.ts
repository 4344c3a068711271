import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { MAX_TEXT_MEGABYTES } from "@/lib/contracts/briefs";
import type { NewRun } from "@/lib/contracts/runs";
import type { Vendor } from "@/lib/contracts/words";
import { isTooLong } from "@/lib/core/briefs/limits";
import { referencesIn } from "@/lib/core/briefs/references";
import { splitBrief } from "@/lib/core/briefs/split-brief";
import { listed } from "@/lib/core/text";
import { api } from "../api";
import { queries } from "../queries";
import { following } from "./adjust-cuts";
import { BLANK, type BriefDraft, briefDraftSchema, splitSettingsOf, toRun } from "./brief-draft";
import { type Draft, useDraft } from "./use-draft";
import { type Files, useFiles } from "./use-files";
import { type SplitView, useSplit } from "./use-split";

export interface Brief extends Draft<BriefDraft> {
  /** Undefined while the project is still to be made. */
  projectId: string | undefined;
  /** Those with a key. Undefined until that is known. */
  vendors: Vendor[] | undefined;
  files: Files;
  split: SplitView | null;
  /** What keeps the run from starting, in a few words. */
  needs: string | null;
  type: (text: string) => void;
  /** Throws when the budget is not a valid one. */
  toRun: () => NewRun;
  /** Starts the run and goes to its page. False when a file that it names has to be looked at first. */
  start: (projectId: string, run: NewRun) => Promise<boolean>;
  leaving: boolean;
}

function whatIsNeeded(text: string, vendors: Vendor[] | undefined, files: Files, split: SplitView | null) {
  if (vendors?.length === 0) return "Needs a key";
  if (files.busy) return "Reading the file";
  if (isTooLong(text)) return `More than ${MAX_TEXT_MEGABYTES} MB of text`;
  if (text.trim() === "") return "Needs a brief";
  return split?.fault ? "Needs another split" : null;
}

/** A brief with its options, kept as a draft until its run has started. Each project has a draft of its own. */
export function useBrief(orgId: string, projectId?: string): Brief {
  const router = useRouter();
  const [leaving, leave] = useTransition();
  const draft = useDraft(`brief:${projectId ?? orgId}`, briefDraftSchema, BLANK);
  const { value, change } = draft;
  const vendors = useQuery(queries.providers(orgId)).data?.flatMap(({ vendor, key }) => (key ? [vendor] : []));
  const files = useFiles(orgId, value.text, (text) => change({ text, cuts: null }));
  const split = useSplit(value);

  /** Puts the text of `@path` in the box if there is a warning or a split to see. */
  async function showsNamedFiles(id: string, brief: string): Promise<boolean> {
    const references = referencesIn(brief);
    const paths = [...new Set(references.map(({ path }) => path))];
    if (paths.length === 0) return false;
    const { text, warnings } = await api.readNamedFiles(id, { brief });
    if (text === brief || (warnings.length === 0 && !value.cuts && !splitBrief(text, splitSettingsOf(value))))
      return false;
    // What a sentence names goes last, and so moves no cut.
    change({ text, cuts: references.every(({ kind }) => kind === "mention") ? value.cuts : null });
    files.show({ name: listed(paths), text, warnings, named: true });
    return true;
  }

  return {
    ...draft,
    projectId,
    vendors,
    files,
    split,
    leaving,
    needs: whatIsNeeded(value.text, vendors, files, split),
    type(text) {
      change({ text, cuts: value.cuts && following(value.text, text, value.cuts) });
      if (text === "") files.show(null);
    },
    toRun: () => toRun(value, vendors),
    async start(id, run) {
      if (await showsNamedFiles(id, run.brief)) return false;
      const started = await api.startRun(id, run);
      draft.discard();
      leave(() => router.push(`/runs/${started.id}`));
      return true;
    },
  };
}
