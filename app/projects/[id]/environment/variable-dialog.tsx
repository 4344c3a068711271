import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Card } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { Dialog, DialogSubmit } from "@/app/_ui/dialog";
import { Field, TextArea } from "@/app/_ui/field";
import { type Fields, Form, useSubmission } from "@/app/_ui/form";
import { useRefresh } from "@/app/_ui/use-refresh";
import {
  type SessionKind,
  sessionKindSchema,
  variableChangeSchema,
  type VariableView,
} from "@/lib/contracts/environment";
import { AppError } from "@/lib/contracts/errors";
import { useProject } from "../project-context";
import { CheckboxRow } from "./checkbox-row";
import { environmentQuery } from "./queries";

export const SESSION_KINDS: Record<SessionKind, { label: string; detail: string }> = {
  setup: { label: "Setup script", detail: "Every session can read what it leaves in /env." },
  agent: { label: "Agents that build", detail: "What an agent reads goes to its model’s provider." },
  check: { label: "Checks", detail: "They run the code that agents wrote." },
  app: { label: "The running app", detail: "Previews, and the agent that tries the app." },
};

const WORDS = {
  variable: { name: "Name", example: "PAYMENTS_KEY", value: "Value", rows: 1 },
  file: { name: "Path", example: ".env.test", value: "Contents", rows: 6 },
};

interface Subject {
  type: VariableView["type"];
  /** The one to change. */
  variable?: VariableView;
}

export function VariableDialog({ trigger, ...subject }: Subject & { trigger: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const title = subject.variable ? `Edit ${subject.variable.name}` : `Add a ${subject.type}`;
  return (
    <Dialog title={title} trigger={trigger} open={open} onOpenChange={setOpen}>
      <VariableForm {...subject} onSaved={() => setOpen(false)} />
    </Dialog>
  );
}

function VariableForm({ type, variable, onSaved }: Subject & { onSaved: () => void }): ReactNode {
  const { id } = useProject();
  const refresh = useRefresh(environmentQuery(id));
  const { submit, busy, problems, error } = useSubmission(variableChangeSchema, async (change) => {
    await api.setVariable(id, change);
    await refresh();
    toast.success("Saved.");
    onSaved();
  });
  const words = WORDS[type];
  const keepsValue = variable?.secret && !variable.unreadable;
  const read = (fields: Fields) => ({
    type,
    name: fields.name?.trim(),
    value: keepsValue && !fields.value ? undefined : fields.value?.replaceAll("\r\n", "\n"),
    secret: "secret" in fields,
    sessions: sessionKindSchema.options.filter((kind) => kind in fields),
  });

  return (
    <Form onSubmit={(fields) => submit(read(fields))} className="space-y-4">
      <Field
        label={words.name}
        name="name"
        mono
        required
        readOnly={variable !== undefined}
        spellCheck={false}
        autoComplete="off"
        placeholder={words.example}
        defaultValue={variable?.name}
        error={problems.name}
      />
      <TextArea
        label={words.value}
        name="value"
        rows={words.rows}
        spellCheck={false}
        autoComplete="off"
        hint={keepsValue ? "Leave it empty to keep the secret as it is." : undefined}
        defaultValue={variable?.value ?? ""}
        error={problems.value}
        className="*:[textarea]:mono"
      />
      <Card>
        <CheckboxRow
          name="secret"
          defaultChecked={variable?.secret ?? true}
          label="Secret"
          detail="Never shown again, and redacted from all output."
        />
      </Card>
      <fieldset>
        <legend className="text-detail text-text-2 mb-1.5 font-medium">Given to</legend>
        <Card className="divide-y">
          {sessionKindSchema.options.map((kind) => (
            <CheckboxRow
              key={kind}
              name={kind}
              defaultChecked={variable?.sessions.includes(kind) ?? kind === "check"}
              {...SESSION_KINDS[kind]}
            />
          ))}
        </Card>
      </fieldset>
      <DialogSubmit error={error ?? (problems.sessions && new AppError("invalid", problems.sessions))} busy={busy}>
        Save
      </DialogSubmit>
    </Form>
  );
}
