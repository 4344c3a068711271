import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import { Button } from "@/app/_ui/button";
import { Field, Select, TextArea } from "@/app/_ui/field";
import type { Fields } from "@/app/_ui/form";
import { Segmented } from "@/app/_ui/segmented";
import { MAX_PROJECT_CHECKS, type ProjectCheck } from "@/lib/contracts/projects";
import { checkKindSchema } from "@/lib/contracts/words";

const SOURCES = [
  { value: "detected", label: "Detected" },
  { value: "own", label: "My own" },
] as const;

interface OwnChecksProps {
  checks: ProjectCheck[];
  problems: Fields;
  onChange: (checks: ProjectCheck[]) => void;
}

interface ChecksEditorProps {
  /** Null: the detected ones run. */
  checks: ProjectCheck[] | null;
  detected: ProjectCheck[];
  problems: Fields;
  onChange: (checks: ProjectCheck[] | null) => void;
}

export function ChecksEditor({ checks, detected, problems, onChange }: ChecksEditorProps): ReactNode {
  return (
    <>
      <Segmented
        label="Which checks run"
        options={SOURCES}
        value={checks ? "own" : "detected"}
        onChange={(source) => onChange(source === "own" ? detected : null)}
        className="mb-3"
      />
      {checks ? <OwnChecks {...{ checks, problems, onChange }} /> : <DetectedChecks checks={detected} />}
    </>
  );
}

function DetectedChecks({ checks }: { checks: ProjectCheck[] }): ReactNode {
  return (
    <Card className="bg-sunken divide-y">
      {checks.length === 0 && (
        <p className="text-text-3 px-3 py-2">
          None on the default branch yet. Proofline looks for Node, Python, Go, Cargo and Make projects.
        </p>
      )}
      {checks.map(({ kind, command, directory }, index) => (
        <p key={index} className="flex items-baseline gap-3 px-3 py-1.5">
          <span className="text-text-2 w-16 shrink-0">{kind}</span>
          <code className="mono wrap-anywhere">{command}</code>
          {directory && <span className="text-detail text-text-3 ml-auto wrap-anywhere">in {directory}</span>}
        </p>
      ))}
    </Card>
  );
}

function OwnChecks({ checks, problems, onChange }: OwnChecksProps): ReactNode {
  const change = (index: number, part: Partial<ProjectCheck>): void =>
    onChange(checks.map((check, place) => (place === index ? { ...check, ...part } : check)));
  return (
    <div className="space-y-2">
      {checks.length === 0 && <p className="text-text-3">With none, only the criteria’s checks run.</p>}
      {checks.map(({ kind, command, directory }, index) => (
        <div
          key={index}
          className="grid grid-cols-[88px_1fr_auto] items-start gap-2 sm:grid-cols-[88px_1fr_168px_auto]"
        >
          <Select
            label={`Kind of check ${index + 1}`}
            hideLabel
            value={kind}
            onChange={({ target }) => change(index, { kind: checkKindSchema.parse(target.value) })}
          >
            {checkKindSchema.options.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </Select>
          <TextArea
            label={`Command of check ${index + 1}`}
            hideLabel
            rows={1}
            required
            spellCheck={false}
            placeholder="npm test"
            value={command}
            onChange={({ target }) => change(index, { command: target.value })}
            error={problems[`checks.${index}.command`]}
            className="*:[textarea]:mono *:[textarea]:field-sizing-content *:[textarea]:resize-none"
          />
          <Field
            label={`Directory of check ${index + 1}`}
            hideLabel
            mono
            spellCheck={false}
            placeholder="Repository’s root"
            value={directory ?? ""}
            onChange={({ target }) => change(index, { directory: target.value || undefined })}
            error={problems[`checks.${index}.directory`]}
            className="max-sm:col-2 max-sm:row-2"
          />
          <Button
            variant="quiet"
            size="icon"
            icon={X}
            aria-label={`Remove check ${index + 1}`}
            onClick={() => onChange(checks.toSpliced(index, 1))}
            className="mt-0.5"
          />
        </div>
      ))}
      {checks.length < MAX_PROJECT_CHECKS && (
        <Button size="small" icon={Plus} onClick={() => onChange([...checks, { kind: "test", command: "" }])}>
          Add a check
        </Button>
      )}
    </div>
  );
}
