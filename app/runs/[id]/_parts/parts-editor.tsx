import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Select } from "@/app/_ui/field";
import { Loaded } from "@/app/_ui/states";
import { MAX_PARTS } from "@/lib/contracts/briefs";
import type { SectionView } from "@/lib/contracts/parts";
import { EditForm } from "../_approval/edit-form";
import type { Edit } from "../_approval/use-edit";
import { SectionHeading } from "../_run/section-heading";
import { decompositionFrom, groupingFrom, type PartDraft, withNewPart, withSectionIn } from "./part-drafts";
import { PartFields } from "./part-fields";
import { useSections } from "./sections-query";

interface PartsEditorProps {
  edit: Edit<PartDraft[]>;
  draft: PartDraft[];
  decomposed: boolean;
}

export function PartsEditor({ edit, draft, decomposed }: PartsEditorProps): ReactNode {
  return (
    <Loaded query={useSections()}>
      {(sections) => (
        <EditForm
          what="parts"
          edit={edit}
          save={(id) => api.editParts(id, decomposed ? decompositionFrom(draft) : groupingFrom(draft, sections))}
          consequence="Approval is asked afresh for the parts as you leave them."
        >
          {draft.map((part) => (
            <PartFields key={part.key} draft={draft} part={part} decomposed={decomposed} onChange={edit.change} />
          ))}
          <div className="flex items-center gap-3 border-b px-4 py-2.5">
            <Button
              size="small"
              icon={Plus}
              disabled={draft.length >= MAX_PARTS}
              onClick={() => edit.change(withNewPart(draft))}
            >
              Add a part
            </Button>
            <span className="text-detail text-text-3">A run has at most {MAX_PARTS}.</span>
          </div>
          {!decomposed && <Placement sections={sections} draft={draft} onChange={edit.change} />}
        </EditForm>
      )}
    </Loaded>
  );
}

function Placement(props: {
  sections: SectionView[];
  draft: PartDraft[];
  onChange: (draft: PartDraft[]) => void;
}): ReactNode {
  const { sections, draft, onChange } = props;
  return (
    <>
      <SectionHeading>Where each section goes</SectionHeading>
      {sections.map(({ number, title }) => (
        <div key={number} className="grid items-center gap-x-4 gap-y-1 border-b px-4 py-2 @lg:grid-cols-2">
          <span className="wrap-anywhere">{title}</span>
          <Select
            hideLabel
            label={`Section ${number}, ${title}`}
            value={draft.find((part) => part.sections.includes(number))?.key ?? ""}
            onChange={({ target }) =>
              onChange(withSectionIn(draft, number, target.value ? Number(target.value) : null))
            }
          >
            {draft.map((part, index) => (
              <option key={part.key} value={part.key}>
                {index + 1}. {part.title}
              </option>
            ))}
            <option value="">Context for every part</option>
          </Select>
        </div>
      ))}
    </>
  );
}
