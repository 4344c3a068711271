import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Field, TextArea } from "@/app/_ui/field";
import { MAX_SUB_BRIEF_LENGTH } from "@/lib/contracts/answers/parts";
import { MAX_PART_TITLE_LENGTH } from "@/lib/contracts/briefs";
import { GROWING, RemoveButton } from "../_approval/edit-form";
import { type PartDraft, swapped, withoutPart } from "./part-drafts";

interface PartFieldsProps {
  draft: PartDraft[];
  part: PartDraft;
  decomposed: boolean;
  onChange: (draft: PartDraft[]) => void;
}

export function PartFields({ draft, part, decomposed, onChange }: PartFieldsProps): ReactNode {
  const index = draft.indexOf(part);
  const name = `part ${index + 1}`;
  const set = (fields: Partial<PartDraft>) => onChange(draft.with(index, { ...part, ...fields }));
  const toggle = (key: number) =>
    set({ needs: part.needs.includes(key) ? part.needs.filter((other) => other !== key) : [...part.needs, key] });
  const isEmpty = !decomposed && part.sections.length === 0;

  return (
    <div role="group" aria-label={`Part ${index + 1}`} className="space-y-2.5 border-b px-4 py-3">
      <div className="flex items-end gap-1">
        <Field
          required
          label={`Title of ${name}`}
          className="mr-1 flex-1"
          maxLength={MAX_PART_TITLE_LENGTH}
          value={part.title}
          onChange={(event) => set({ title: event.target.value })}
        />
        <Button
          variant="quiet"
          size="icon"
          icon={ArrowUp}
          aria-label={`Move ${name} up`}
          disabled={index === 0}
          onClick={() => onChange(swapped(draft, index, index - 1))}
        />
        <Button
          variant="quiet"
          size="icon"
          icon={ArrowDown}
          aria-label={`Move ${name} down`}
          disabled={index === draft.length - 1}
          onClick={() => onChange(swapped(draft, index, index + 1))}
        />
        {draft.length > 1 && <RemoveButton what={name} onClick={() => onChange(withoutPart(draft, index))} />}
      </div>
      {isEmpty && <p className="text-detail text-person">Give it a section below, or remove it.</p>}
      {decomposed && (
        <TextArea
          required
          label={`What ${name} builds`}
          className={GROWING}
          maxLength={MAX_SUB_BRIEF_LENGTH}
          value={part.brief}
          onChange={(event) => set({ brief: event.target.value })}
        />
      )}
      {index > 0 && (
        <fieldset className="text-detail flex min-w-0 flex-wrap gap-x-4">
          <legend className="text-text-2 font-medium">It cannot start without</legend>
          {draft.slice(0, index).map(({ key, title }, place) => (
            <label key={key} className="flex min-h-7 max-w-full items-center gap-1.5">
              <input
                type="checkbox"
                className="accent-accent"
                checked={part.needs.includes(key)}
                onChange={() => toggle(key)}
              />
              <span className="truncate">
                {place + 1}. {title}
              </span>
            </label>
          ))}
        </fieldset>
      )}
    </div>
  );
}
