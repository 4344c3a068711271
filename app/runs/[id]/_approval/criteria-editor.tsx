import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Field, TextArea } from "@/app/_ui/field";
import { type CriteriaFile, MAX_CRITERIA } from "@/lib/contracts/answers/criteria";
import { useRun } from "../_run/run-context";
import { SectionHeading } from "../_run/section-heading";
import { CriterionFields } from "./criterion-fields";
import { blankCriterion, type CriteriaDraft, criteriaFrom } from "./drafts";
import { EditForm, GROWING, GROWING_CODE, RemoveButton } from "./edit-form";
import type { Edit } from "./use-edit";

export function CriteriaEditor({ edit, draft }: { edit: Edit<CriteriaDraft>; draft: CriteriaDraft }): ReactNode {
  const run = useRun();
  const { criteria, files } = draft;
  const change = (part: Partial<CriteriaDraft>): void => edit.change({ ...draft, ...part });
  return (
    <EditForm
      what="criteria"
      edit={edit}
      save={(checkpointId) => api.editCriteria(checkpointId, criteriaFrom(draft))}
      consequence="The checks then run again before any work, and approval is asked afresh."
    >
      <SectionHeading>Criteria</SectionHeading>
      {criteria.map((criterion, index) => (
        <CriterionFields
          key={criterion.id}
          criterion={criterion}
          onChange={(changed) => change({ criteria: criteria.with(index, changed) })}
          onRemove={criteria.length > 1 ? () => change({ criteria: criteria.toSpliced(index, 1) }) : undefined}
        />
      ))}
      <div className="border-b px-4 py-2.5">
        <Button
          size="small"
          icon={Plus}
          disabled={criteria.length >= MAX_CRITERIA}
          onClick={() => change({ criteria: [...criteria, blankCriterion([...run.criteria, ...criteria])] })}
        >
          Add a criterion
        </Button>
      </div>
      <SectionHeading>Check files, which commands find in /checks</SectionHeading>
      {files.map((file, index) => (
        <FileFields
          key={index}
          name={`file ${index + 1}`}
          file={file}
          onChange={(changed) => change({ files: files.with(index, changed) })}
          onRemove={() => change({ files: files.toSpliced(index, 1) })}
        />
      ))}
      <div className="border-b px-4 py-2.5">
        <Button size="small" icon={Plus} onClick={() => change({ files: [...files, { path: "", content: "" }] })}>
          Add a file
        </Button>
      </div>
      <TextArea
        label="The interface that checks and code agree on"
        className={`${GROWING} px-4 py-3`}
        value={draft.interface}
        onChange={({ target }) => change({ interface: target.value })}
      />
    </EditForm>
  );
}

interface FileFieldsProps {
  name: string;
  file: CriteriaFile;
  onChange: (file: CriteriaFile) => void;
  onRemove: () => void;
}

function FileFields({ name, file, onChange, onRemove }: FileFieldsProps): ReactNode {
  return (
    <div className="space-y-2 border-b px-4 py-3">
      <div className="flex items-center gap-2">
        <Field
          required
          mono
          hideLabel
          label={`Path of ${name}`}
          placeholder="api.test.mjs"
          className="flex-1"
          value={file.path}
          onChange={({ target }) => onChange({ ...file, path: target.value })}
        />
        <RemoveButton what={name} onClick={onRemove} />
      </div>
      <TextArea
        hideLabel
        label={`Content of ${name}`}
        spellCheck={false}
        className={GROWING_CODE}
        value={file.content}
        onChange={({ target }) => onChange({ ...file, content: target.value })}
      />
      <label className="text-detail text-text-2 flex min-h-6 items-center gap-2">
        <input
          type="checkbox"
          className="accent-accent"
          checked={file.overlay ?? false}
          onChange={({ target }) => onChange({ ...file, overlay: target.checked })}
        />
        Also deliver it at this path in the repository, as an ordinary test
      </label>
    </div>
  );
}
