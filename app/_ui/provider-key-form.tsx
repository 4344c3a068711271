import { Lock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { providerKeySchema } from "@/lib/contracts/organisations";
import { CLI_NAMES, type Vendor, VENDOR_NAMES } from "@/lib/contracts/words";
import { api } from "./api";
import { Button } from "./button";
import { Field } from "./field";
import { Form, useSubmission } from "./form";
import { queries } from "./queries";
import { InlineError } from "./states";
import { useRefresh } from "./use-refresh";

interface ProviderKeyFormProps {
  orgId: string;
  vendor: Vendor;
  /** The address of the key that this one replaces. */
  baseUrl?: string | null;
  onSaved?: () => void;
}

export function ProviderKeyForm({ orgId, vendor, baseUrl, onSaved }: ProviderKeyFormProps): ReactNode {
  const [customAddress, setCustomAddress] = useState(Boolean(baseUrl));
  const refresh = useRefresh(queries.providers(orgId));
  const { submit, busy, problems, error } = useSubmission(providerKeySchema, async (key) => {
    await api.setProvider(orgId, vendor, key);
    await refresh();
    toast.success(`The ${VENDOR_NAMES[vendor]} key is saved.`);
    onSaved?.();
  });

  return (
    <Form
      onSubmit={(fields) => submit({ apiKey: fields.apiKey, baseUrl: fields.baseUrl?.trim() || undefined })}
      className="grid gap-3"
    >
      <div className="flex items-start gap-2">
        <Field
          label={`${VENDOR_NAMES[vendor]} API key, for ${CLI_NAMES[vendor]}`}
          name="apiKey"
          type="password"
          autoComplete="off"
          placeholder="Paste the key"
          required
          error={problems.apiKey}
          className="flex-1"
        />
        <Button type="submit" variant="primary" busy={busy} className="mt-6">
          Save key
        </Button>
      </div>
      {customAddress && (
        <Field
          label="Base URL"
          name="baseUrl"
          inputMode="url"
          defaultValue={baseUrl ?? ""}
          autoFocus={!baseUrl}
          placeholder="https://models.example.com"
          hint="The vendor’s own path, such as /v1/…, is added to it. Leave it empty to call the vendor."
          error={problems.baseUrl}
        />
      )}
      <InlineError error={error} />
      <div className="text-detail flex flex-wrap justify-between gap-2">
        <p className="text-text-3 flex items-center gap-1.5">
          <Lock size={12} /> Encrypted, and never inside a sandbox.
        </p>
        {!customAddress && (
          <button type="button" className="link" onClick={() => setCustomAddress(true)}>
            Use a custom address
          </button>
        )}
      </div>
    </Form>
  );
}
