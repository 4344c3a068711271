import type { Split } from "@/lib/contracts/briefs";
import type { Manifest, PartOutline, Section } from "./family";
import { newManifest } from "./manifest";

/** Nothing says which parts of a cut text need which, so each is taken to need the one before it. */
export function fromSplit({ parts, sectionsToGroup }: Split): { manifest: Manifest; sections: Section[] } {
  const sections = (sectionsToGroup ?? parts).map(({ title, text }) => ({ title, text }));
  const lengths = sections.map(({ text }) => text.length);

  let taken = 0;
  const outlines = parts.map(({ title, text }, index): PartOutline => {
    const numbers: number[] = [];
    for (let covered = 0; covered < text.length && taken < lengths.length; taken += 1) {
      covered += lengths[taken] ?? 0;
      numbers.push(taken + 1);
    }
    return { title, sections: numbers, dependsOn: index > 0 ? [index] : [] };
  });
  return { manifest: newManifest(sectionsToGroup ? "grouped" : "split", outlines, lengths), sections };
}
