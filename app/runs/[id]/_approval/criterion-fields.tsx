import type { ReactNode } from "react";
import { Field, Select, TextArea } from "@/app/_ui/field";
import { targetSchema } from "@/lib/contracts/answers/criteria";
import { criterionKindSchema } from "@/lib/contracts/words";
import { ShortId } from "../_run/short-names";
import type { CriterionDraft } from "./drafts";
import { GROWING, GROWING_CODE, RemoveButton } from "./edit-form";

interface CriterionFieldsProps {
  criterion: CriterionDraft;
  onChange: (criterion: CriterionDraft) => void;
  onRemove?: () => void;
}

export function CriterionFields({ criterion, onChange, onRemove }: CriterionFieldsProps): ReactNode {
  const { id, kind, text, command, target } = criterion;
  const change = (part: Partial<CriterionDraft>): void => onChange({ ...criterion, ...part });
  return (
    <div role="group" aria-label={id} className="flex items-start gap-2 border-b px-4 py-3">
      <span className="pt-1.5">
        <ShortId>{id}</ShortId>
      </span>
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-2 @lg:grid-cols-[minmax(0,1fr)_152px]">
        <TextArea
          required
          hideLabel
          label={`Text of ${id}`}
          placeholder="What can be observed when it is met"
          rows={1}
          className={GROWING}
          value={text}
          onChange={(event) => change({ text: event.target.value })}
        />
        <Select
          hideLabel
          label={`Kind of ${id}`}
          value={kind}
          onChange={(event) => change({ kind: criterionKindSchema.parse(event.target.value) })}
        >
          <option value="success">Must happen</option>
          <option value="anti">Must not happen</option>
          <option value="metric">Metric</option>
        </Select>
        <TextArea
          hideLabel
          required={kind === "metric"}
          label={`Command of ${id}`}
          placeholder={kind === "metric" ? "A command that prints a number last" : "No command: a person confirms it"}
          rows={1}
          spellCheck={false}
          className={`${GROWING_CODE} col-span-full`}
          value={command}
          onChange={(event) => change({ command: event.target.value })}
        />
        {kind === "metric" && <TargetFields target={target} onChange={(changed) => change({ target: changed })} />}
      </div>
      {onRemove && <RemoveButton what={id} onClick={onRemove} />}
    </div>
  );
}

type TargetDraft = CriterionDraft["target"];

function TargetFields({ target, onChange }: { target: TargetDraft; onChange: (to: TargetDraft) => void }): ReactNode {
  return (
    <div className="col-span-full grid max-w-sm grid-cols-3 gap-2">
      <Select
        label="Passes when"
        value={target.op}
        onChange={(event) => onChange({ ...target, op: targetSchema.shape.op.parse(event.target.value) })}
      >
        <option value="<=">At most</option>
        <option value=">=">At least</option>
      </Select>
      <Field
        required
        label="Target"
        type="number"
        step="any"
        value={target.value}
        onChange={(event) => onChange({ ...target, value: event.target.value })}
      />
      <Field label="Unit" value={target.unit} onChange={(event) => onChange({ ...target, unit: event.target.value })} />
    </div>
  );
}
