import type { ManifestView, PartsChange, SectionView } from "@/lib/contracts/parts";

/** Parts refer to each other by `key`, which stays with a part when it moves. A section in no part is context. */
export interface PartDraft {
  key: number;
  title: string;
  needs: number[];
  sections: number[];
  brief: string;
}

export function draftOf({ parts, origin }: ManifestView, all: SectionView[]): PartDraft[] {
  return parts.map(({ number, title, dependsOn, sections }) => ({
    key: number,
    title,
    needs: dependsOn,
    sections,
    brief: (origin === "decomposed" && all.find((section) => sections.includes(section.number))?.text) || "",
  }));
}

export function withNewPart(draft: PartDraft[]): PartDraft[] {
  const key = Math.max(0, ...draft.flatMap((part) => [part.key, ...part.needs])) + 1;
  return [...draft, { key, title: "", needs: draft.slice(-1).map((last) => last.key), sections: [], brief: "" }];
}

/** Its sections go to the part before it, so that nothing turns into context unnoticed. */
export function withoutPart(draft: PartDraft[], index: number): PartDraft[] {
  const heir = index === 0 ? 1 : index - 1;
  const left = draft[index]?.sections ?? [];
  return draft
    .map((part, place) => (place === heir ? { ...part, sections: [...part.sections, ...left] } : part))
    .filter((_, place) => place !== index);
}

export function swapped(draft: PartDraft[], one: number, other: number): PartDraft[] {
  const [first, second] = [draft[one], draft[other]];
  return first && second ? draft.with(one, second).with(other, first) : draft;
}

/** With no `key`, the section becomes context. */
export function withSectionIn(draft: PartDraft[], section: number, key: number | null): PartDraft[] {
  return draft.map((part) => ({
    ...part,
    sections: [...part.sections.filter((other) => other !== section), ...(part.key === key ? [section] : [])],
  }));
}

/** A part can need only those before it, so the rest of `needs` is left out. */
function outlineOf(
  { title, needs }: PartDraft,
  index: number,
  draft: PartDraft[],
): { title: string; depends_on: number[] } {
  return {
    title,
    depends_on: draft.slice(0, index).flatMap(({ key }, place) => (needs.includes(key) ? place + 1 : [])),
  };
}

export function decompositionFrom(draft: PartDraft[]): PartsChange {
  return {
    decomposition: { parts: draft.map((part, index) => ({ ...outlineOf(part, index, draft), brief: part.brief })) },
  };
}

export function groupingFrom(draft: PartDraft[], all: SectionView[]): PartsChange {
  const placed = new Set(draft.flatMap(({ sections }) => sections));
  return {
    grouping: {
      context: all.map(({ number }) => number).filter((number) => !placed.has(number)),
      parts: draft.map((part, index) => ({ ...outlineOf(part, index, draft), sections: part.sections })),
    },
  };
}
