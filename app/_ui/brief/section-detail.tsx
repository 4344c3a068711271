import { Scissors } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Cut, MAX_CUTS } from "@/lib/contracts/briefs";
import type { CutSection } from "@/lib/core/briefs/apply-cuts";
import { BLOCK, type Outline, type Seam, titleAt } from "@/lib/core/briefs/outline";
import { Button } from "../button";
import { Select } from "../field";
import { withCutAt } from "./adjust-cuts";

interface SectionDetailProps {
  section: CutSection;
  outline: Outline;
  cuts: Cut[];
  endLine: number;
  onChange: (cuts: Cut[]) => void;
}

const MAX_OFFERED = 200;

function evenlySpread(seams: Seam[]): Seam[] {
  const step = Math.ceil(seams.length / MAX_OFFERED);
  return seams.filter((_, index) => index % step === 0);
}

/** A section's text, and the places where it can be cut in two. */
export function SectionDetail({ section, outline, cuts, endLine, onChange }: SectionDetailProps): ReactNode {
  const [picked, pick] = useState<number>();
  const inside = outline.seams.filter(({ line }) => line > section.cut.line && line < endLine);
  const places = {
    Headings: evenlySpread(inside.filter(({ rank }) => rank < BLOCK)),
    Paragraphs: evenlySpread(inside.filter(({ rank }) => rank === BLOCK)),
  };
  const offered = Object.values(places).flat();
  const chosen = offered.find(({ line }) => line === picked) ?? offered[0];
  return (
    <div className="mt-1.5 mb-2 space-y-2">
      <div
        role="group"
        tabIndex={0}
        aria-label={`Text of ${section.title}`}
        className="rounded-card bg-surface text-detail text-text-2 max-h-56 overflow-auto border px-3 py-2 wrap-anywhere whitespace-pre-wrap"
      >
        {section.text.trim()}
      </div>
      {chosen && cuts.length < MAX_CUTS && (
        <div className="flex items-end gap-2">
          <Select
            label="Start a new part at"
            value={chosen.line}
            onChange={({ target }) => pick(Number(target.value))}
            className="flex-1"
          >
            {Object.entries(places)
              .filter(([, seams]) => seams.length > 0)
              .map(([kind, seams]) => (
                <optgroup key={kind} label={kind}>
                  {seams.map((seam) => (
                    <option key={seam.line} value={seam.line}>
                      {titleAt(outline.text, seam)}
                    </option>
                  ))}
                </optgroup>
              ))}
          </Select>
          <Button icon={Scissors} onClick={() => onChange(withCutAt(cuts, chosen.line))}>
            Cut
          </Button>
        </div>
      )}
    </div>
  );
}
