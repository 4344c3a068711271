import {
  DEFAULT_SPLIT,
  type Part,
  type Split,
  type SplitPreview,
  type SplitRequest,
  type SplitSettings,
} from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import { applyCuts, type CutBrief, faultOf } from "./apply-cuts";
import { outlineOf } from "./outline";
import { proposeCuts } from "./propose-cuts";

function settingsOf({ mode, size, headings, level }: SplitRequest): SplitSettings {
  return {
    mode: mode ?? DEFAULT_SPLIT.mode,
    size: size ?? DEFAULT_SPLIT.size,
    headings: headings ?? DEFAULT_SPLIT.headings,
    level: level ?? DEFAULT_SPLIT.level,
  };
}

function cutBrief(text: string, request: SplitRequest): CutBrief & { warnings: string[] } {
  const outline = outlineOf(text);
  const { cuts, warnings } = request.cuts
    ? { cuts: request.cuts, warnings: [] }
    : proposeCuts(outline, settingsOf(request));
  const brief = applyCuts(outline, cuts);
  const fault = faultOf(brief);
  if (fault) throw new AppError("invalid", fault);
  return { ...brief, warnings };
}

/** Null when the brief runs in one piece. */
export function splitBrief(text: string, request: SplitRequest): Split | null {
  const { context, parts, warnings } = cutBrief(text, request);
  if (parts.length < 2) return null;
  const sections = parts.flatMap((part) => part.sections);
  return {
    context,
    parts: parts.map(({ id, title, text }) => ({ id, title, text })),
    sectionsToGroup: request.group
      ? sections.map(({ title, text }, index) => ({ id: `S${index + 1}`, title, text }))
      : null,
    warnings,
  };
}

export function previewSplit(text: string, request: SplitRequest): SplitPreview {
  const { sections, context, parts, warnings } = cutBrief(text, request);
  const shown = parts.map(({ id, title }): Part => ({ id, title, text: "" }));
  let [current] = shown;
  for (const section of sections) {
    current = shown[parts.findIndex((part) => part.sections[0] === section)] ?? current;
    if (current) current.text += section.text;
  }
  return { parts: shown, context, cuts: sections.map(({ cut }) => cut), warnings };
}
