import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { AppError } from "@/lib/contracts/errors";
import { Button } from "../button";
import { Panel, PanelHeader } from "../panel";
import { InlineError } from "../states";
import { formatCharacters } from "./characters";
import { SectionRow } from "./section-row";
import type { Brief } from "./use-brief";
import { Warnings } from "./warnings";

/** Some 100,000 tokens, which is half of what many models can hold. */
const LONG_FOR_ONE_RUN = 400_000;

/** The split as it will run, for people to adjust. A brief that simply runs in one piece shows nothing. */
export function SplitPanel({ brief: { split, value, change } }: { brief: Brief }): ReactNode {
  if (!split) return null;
  const { sections, parts, context, outline, fault } = split;
  const warnings = parts.some(({ text }) => text.length > LONG_FOR_ONE_RUN)
    ? [...split.warnings, "This much text in one run may be more than a model can read. Split it further."]
    : split.warnings;
  const isCut = sections.length > 1;
  if (!isCut && warnings.length === 0) return null;
  const cuts = sections.map(({ cut }) => cut);

  return (
    <Panel aria-label="Split" className="mt-4">
      <PanelHeader
        title={parts.length > 1 ? `Split into ${parts.length} parts` : "One piece"}
        detail={
          parts.length > 1 &&
          `They run in order, each from what the last delivered${context.trim() && `, with ${formatCharacters(context)} of context`}.`
        }
      >
        {value.cuts && (
          <Button variant="quiet" size="small" icon={RotateCcw} onClick={() => change({ cuts: null })}>
            Undo my changes
          </Button>
        )}
      </PanelHeader>
      <Warnings warnings={warnings} />
      <InlineError error={fault && new AppError("invalid", fault)} className="m-3" />
      {isCut && (
        <>
          <ol aria-label="Sections" className="-mt-px">
            {sections.map((section, index) => {
              const place = parts.findIndex((part) => part.sections[0] === section);
              return (
                <SectionRow
                  key={section.cut.line}
                  {...{ section, outline, cuts }}
                  endLine={cuts[index + 1]?.line ?? Infinity}
                  part={parts[place]}
                  number={place + 1}
                  onChange={(adjusted) => change({ cuts: adjusted, group: false })}
                />
              );
            })}
          </ol>
          {!value.cuts && (
            <label className="bg-sunken flex cursor-pointer gap-2 border-t px-4 py-3">
              <input
                type="checkbox"
                className="accent-accent mt-0.75 size-3.5 shrink-0"
                checked={value.group}
                onChange={({ target }) => change({ group: target.checked })}
              />
              <span>
                <span className="font-medium">Let an agent group the sections</span>
                <span className="text-detail text-text-2 block">
                  It does so when the run starts. If its grouping leaves a section out or repeats one, this split is
                  used.
                </span>
              </span>
            </label>
          )}
        </>
      )}
    </Panel>
  );
}
