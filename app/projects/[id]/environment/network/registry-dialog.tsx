import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { api } from "@/app/_ui/api";
import { Dialog, DialogSubmit } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form, useSubmission } from "@/app/_ui/form";
import { queries } from "@/app/_ui/queries";
import { useRefresh } from "@/app/_ui/use-refresh";
import { newRegistrySchema, type RegistryView } from "@/lib/contracts/network";
import { useProject } from "../../project-context";

/** With `registry`, it replaces that one's token. */
export function RegistryDialog({ registry, trigger }: { registry?: RegistryView; trigger: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title={registry ? "Replace the token" : "Add a private registry"}
      description="The token is stored encrypted, and is never shown again."
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
    >
      <RegistryForm registry={registry} onSaved={() => setOpen(false)} />
    </Dialog>
  );
}

function RegistryForm({ registry, onSaved }: { registry?: RegistryView; onSaved: () => void }): ReactNode {
  const { id } = useProject();
  const refresh = useRefresh(queries.network(id));
  const { submit, busy, problems, error } = useSubmission(newRegistrySchema, async (given) => {
    await api.setRegistry(id, given);
    await refresh();
    toast.success("Saved.");
    onSaved();
  });
  return (
    <Form onSubmit={(fields) => submit({ ...fields, scope: fields.scope || undefined })}>
      <div className="space-y-4">
        <Field
          label="Address"
          name="url"
          mono
          required
          readOnly={registry !== undefined}
          spellCheck={false}
          placeholder="https://npm.example.com/"
          defaultValue={registry?.url}
          error={problems.url}
        />
        <Field
          label="Scope"
          name="scope"
          mono
          spellCheck={false}
          placeholder="@acme"
          hint="Leave it empty if the repository’s .npmrc already sends the scope there."
          defaultValue={registry?.scope ?? ""}
          error={problems.scope}
        />
        <Field label="Token" name="token" type="password" autoComplete="off" required error={problems.token} />
      </div>
      <DialogSubmit error={error} busy={busy}>
        Save
      </DialogSubmit>
    </Form>
  );
}
