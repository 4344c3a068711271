import { useDeferredValue, useMemo } from "react";
import { applyCuts, type CutBrief, faultOf } from "@/lib/core/briefs/apply-cuts";
import { isTooLong } from "@/lib/core/briefs/limits";
import { type Outline, outlineOf } from "@/lib/core/briefs/outline";
import { proposeCuts } from "@/lib/core/briefs/propose-cuts";
import { fitting } from "./adjust-cuts";
import { type BriefDraft, splitSettingsOf } from "./brief-draft";

export interface SplitView extends CutBrief {
  outline: Outline;
  warnings: string[];
  /** Why it cannot run like this. */
  fault: string | null;
}

/** The split that the server will make of the draft, by the same rules. Null while there is no text to split. */
export function useSplit(draft: BriefDraft): SplitView | null {
  const { cuts, mode, size, headings, level } = draft;
  const text = useDeferredValue(draft.text);
  const outline = useMemo(() => (text.trim() === "" || isTooLong(text) ? null : outlineOf(text)), [text]);
  return useMemo(() => {
    if (!outline) return null;
    const proposal = cuts
      ? { cuts: fitting(outline, cuts), warnings: [] }
      : proposeCuts(outline, splitSettingsOf({ mode, size, headings, level }));
    const brief = applyCuts(outline, proposal.cuts);
    return { ...brief, outline, warnings: proposal.warnings, fault: faultOf(brief) };
  }, [outline, cuts, mode, size, headings, level]);
}
